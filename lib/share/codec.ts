/** A link's data: the payload as JSON, UTF-8, raw DEFLATE, then base64url without padding. */
import { fromBase64UrlEncoded, toBase64UrlEncoded } from "lib0/buffer";
import { deflateRaw, Inflate, Z_BUF_ERROR } from "pako";
import { LIMITS } from "@/lib/model/limits";
import { Problem } from "@/lib/model/problem";
import { type SharePayload, tooLarge, toPayload } from "./payload";

const ADVICE = "Chat programs cut and corrupt long links, so ask for it again, or for its file.";

export function encodePayload(payload: SharePayload): string {
  const json = new TextEncoder().encode(JSON.stringify(payload));
  if (json.length > LIMITS.payloadBytes) throw tooLarge();
  return toBase64UrlEncoded(deflateRaw(json));
}

/** Whatever follows the data is ignored: DEFLATE marks its own end. */
export function decodePayload(data: string): SharePayload {
  // A last character on its own holds no whole byte.
  const bytes = inflate(fromBase64UrlEncoded(data.length % 4 === 1 ? data.slice(0, -1) : data));
  let value: unknown;
  try {
    value = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch {
    throw corrupt();
  }
  return toPayload(value);
}

/** Stops at the limit, so a small link that would inflate to gigabytes costs no more than that. */
function inflate(deflated: Uint8Array): Uint8Array {
  const inflater = new Inflate({ raw: true });
  let size = 0;
  inflater.onData = (chunk) => {
    size += chunk.length;
    if (size > LIMITS.payloadBytes) throw tooLarge();
    inflater.chunks.push(chunk);
  };
  if (inflater.push(deflated, true)) return inflater.result;
  if (inflater.err !== Z_BUF_ERROR) throw corrupt();
  throw new Problem("invalid", `This share link is cut short: its data ends too soon. ${ADVICE}`);
}

function corrupt(): Problem {
  return new Problem("invalid", `This share link is corrupt: its data cannot be read. ${ADVICE}`);
}
