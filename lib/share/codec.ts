/** A link's data: the payload as JSON, UTF-8, raw DEFLATE, then base64url without padding. */
import { fromBase64UrlEncoded, toBase64UrlEncoded } from "lib0/buffer";
import { deflateRaw, Inflate, Z_BUF_ERROR } from "pako";
import { LIMITS } from "@/lib/model/limits";
import { Problem } from "@/lib/model/problem";
import { parseJson } from "./parse-json";
import { type SharePayload, tooLarge, toPayload } from "./payload";

/** Characters that are decoded at a time: a multiple of four. */
const SLICE = 65_536;
const ADVICE = "Chat programs cut and corrupt long links, so ask for it again, or for its file.";

export function encodePayload(payload: SharePayload): string {
  const json = new TextEncoder().encode(JSON.stringify(payload));
  if (json.length > LIMITS.payloadBytes) throw tooLarge();
  return toBase64UrlEncoded(deflateRaw(json));
}

/** Whatever follows the data is ignored: DEFLATE marks its own end. */
export function decodeData(data: string): unknown {
  const value = parseJson(decodeText(inflate(data)));
  if (value === undefined) throw corrupt();
  return value;
}

export function decodePayload(data: string): SharePayload {
  return toPayload(decodeData(data));
}

function decodeText(bytes: Uint8Array): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw corrupt();
  }
}

/** Stops at the limit, so a small link that would inflate to gigabytes costs no more than that. */
function inflate(data: string): Uint8Array {
  const inflater = new Inflate({ raw: true });
  let size = 0;
  inflater.onData = (chunk) => {
    size += chunk.length;
    if (size > LIMITS.payloadBytes) throw tooLarge();
    inflater.chunks.push(chunk);
  };
  // A last character on its own holds no whole byte.
  const length = data.length % 4 === 1 ? data.length - 1 : data.length;
  for (let at = 0; !inflater.ended; at += SLICE) {
    const end = Math.min(at + SLICE, length);
    inflater.push(fromBase64UrlEncoded(data.slice(at, end)), end === length);
  }
  if (!inflater.err) return inflater.result;
  if (inflater.err !== Z_BUF_ERROR) throw corrupt();
  throw new Problem("invalid", `This share link is cut short: its data ends too soon. ${ADVICE}`);
}

function corrupt(): Problem {
  return new Problem("invalid", `This share link is corrupt: its data cannot be read. ${ADVICE}`);
}
