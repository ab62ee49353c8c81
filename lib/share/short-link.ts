/** A short link's payload is at a paste service: base64url of a 12-byte IV, AES-256-GCM and its tag. */
import { isProblem, Problem } from "@/lib/model/problem";
import { decodeData, decodePayload } from "./codec";
import type { ShortLink } from "./find-link";
import { readLink } from "./link";
import { type SharePayload, toPayload } from "./payload";

export const DEFAULT_PASTE_SERVICE = "https://plannotator-paste.plannotator.workers.dev";

/** The service's own limit on `data`, and room for the JSON around it. */
const MAX_REPLY_BYTES = 5 * 1024 * 1024 + 1024;
const MAX_REDIRECTS = 3;
const IV_BYTES = 12;

export interface PasteOptions {
  /** The origins that may be asked. A link's author chooses the service, so no other is. */
  pasteHosts: readonly string[];
  timeoutMs?: number;
}

/** The payload of any link or payload file. Only a short link makes a request. */
export async function loadPayload(pasted: string, options: PasteOptions): Promise<SharePayload> {
  const link = readLink(pasted);
  if (link.kind === "payload") return link.payload;
  const data = await fetchPaste(link, options);
  if (link.key !== undefined) return decodePayload(await decrypt(data, link.key));
  return toPayload(decodeUnencrypted(data));
}

function decodeUnencrypted(data: string): unknown {
  try {
    return decodeData(data);
  } catch (error) {
    if (isProblem(error) && error.code === "too-large") throw error;
    throw new Problem(
      "invalid",
      "This short link has lost its key, the part from #key= on, so its paste cannot be read. Copy the whole link.",
    );
  }
}

async function fetchPaste({ id, paste }: ShortLink, options: PasteOptions): Promise<string> {
  const service = paste ? Buffer.from(paste, "base64url").toString() : DEFAULT_PASTE_SERVICE;
  const url = URL.parse(`${service.replace(/\/$/, "")}/api/paste/${id}`);
  if (!url || !/^https?:$/.test(url.protocol) || url.search || url.hash || url.username) {
    throw new Problem("invalid", "This short link is corrupt: its paste= part is no web address.");
  }
  const signal = AbortSignal.timeout(options.timeoutMs ?? 10_000);
  const failed = (how: string): Problem =>
    new Problem("upstream", `The paste service at ${url.origin} ${how}.`);

  const reply = await request(url, options.pasteHosts, signal).catch((error: unknown) => {
    if (error instanceof Problem) throw error;
    throw failed(signal.aborted ? "timed out" : "cannot be reached");
  });
  if (reply.status === 404) {
    throw new Problem(
      "gone",
      "This short link has expired or never existed: Plannotator keeps a paste for 7 days. Ask for a new link.",
    );
  }
  if (reply.status !== 200) throw failed(`answered with status ${reply.status}`);
  try {
    const { data } = JSON.parse(reply.body) as { data: unknown };
    if (typeof data === "string" && /^[\w-]+$/.test(data)) return data;
  } catch {
    // Told below, like any other reply that is no paste.
  }
  throw failed("answered with something other than a paste");
}

async function request(
  url: URL,
  allowed: readonly string[],
  signal: AbortSignal,
  redirects = 0,
): Promise<{ status: number; body: string }> {
  if (!allowed.includes(url.origin)) {
    const how = redirects ? "was redirected to" : "names the paste service";
    throw new Problem(
      "invalid",
      `This short link ${how} ${url.origin}, which is not on the list of allowed hosts. An operator can add it to PLANROOM_PASTE_HOSTS.`,
    );
  }
  const response = await fetch(url, { redirect: "manual", signal });
  const { status } = response;
  if (status === 200) return { status, body: await readCapped(response) };

  await response.body?.cancel();
  const location = status >= 300 && status < 400 && response.headers.get("location");
  if (!location || redirects === MAX_REDIRECTS) return { status, body: "" };
  return request(new URL(location, url), allowed, signal, redirects + 1);
}

async function readCapped(response: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    size += chunk.length;
    if (size > MAX_REPLY_BYTES) {
      throw new Problem("too-large", "This short link's paste is larger than the limit of 5 MiB.");
    }
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

async function decrypt(data: string, encodedKey: string): Promise<string> {
  const bytes = Buffer.from(data, "base64url");
  try {
    const secret = Buffer.from(encodedKey, "base64url");
    const key = await crypto.subtle.importKey("raw", secret, "AES-GCM", false, ["decrypt"]);
    const cipher = { name: "AES-GCM", iv: bytes.subarray(0, IV_BYTES) };
    return Buffer.from(
      await crypto.subtle.decrypt(cipher, key, bytes.subarray(IV_BYTES)),
    ).toString();
  } catch {
    throw new Problem(
      "invalid",
      "The key in this short link is wrong or cut short, so its paste cannot be decrypted. Copy the whole link again.",
    );
  }
}
