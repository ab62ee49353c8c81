import type { IncomingMessage } from "node:http";

/**
 * Each trusted proxy appends the address that it heard from to X-Forwarded-For. Whatever stands
 * further left was written by the client.
 */
export function clientAddress(request: IncomingMessage, trustedProxies: number): string {
  const forwarded = String(request.headers["x-forwarded-for"] ?? "").match(/[^\s,]+/g) ?? [];
  const hops = [...forwarded, request.socket.remoteAddress ?? "unknown"];
  return hops[Math.max(hops.length - 1 - trustedProxies, 0)]!.replace(/^::ffff:/, "");
}
