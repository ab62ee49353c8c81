import type { IncomingMessage } from "node:http";
import { listensOnLoopback, publicUrl } from "@/lib/runtime/address";
import { config } from "@/lib/runtime/config";

/** Whether the browser reached us over https, which only a proxy in front can provide. */
export function isSecure(headers: Headers): boolean {
  return originOf(headers).startsWith("https:");
}

/** The address for links: `PLANROOM_URL`, else the one that this caller reached us at. */
export function originOf(headers: Headers): string {
  const scheme = headers.get("x-forwarded-proto")?.startsWith("https") ? "https" : "http";
  const host = headers.get("host");
  return (
    config().PLANROOM_URL ?? ((host && URL.parse(`${scheme}://${host}`)?.origin) || publicUrl())
  );
}

export const REACHES = ["loopback", "local-link", "network"] as const;

/** Whether a link will work for others: `local-link` if only its address stands in their way. */
export function reachOf(headers: Headers): (typeof REACHES)[number] {
  const localLink = /^(localhost|127\..*|\[::1\])$/.test(new URL(originOf(headers)).hostname);
  const proxied = !localLink && config().PLANROOM_URL !== undefined;
  if (listensOnLoopback() && !proxied) return "loopback";
  return localLink ? "local-link" : "network";
}

/** False when a page of another site made the request. Programs send no `Origin`. */
export function isSameOrigin(headers: Headers): boolean {
  const origin = headers.get("origin");
  if (origin === null || origin === config().PLANROOM_URL) return true;
  return URL.parse(origin)?.host === headers.get("host");
}

export function addressOf(headers: Headers): string {
  return headers.get("x-planroom-address") ?? "unknown";
}

/** The headers of a socket's upgrade, in the form that `authenticate` takes. */
export function headersOf({ headers }: IncomingMessage): Headers {
  return new Headers(Object.entries(headers).map(([name, value]) => [name, String(value)]));
}
