/** Messages as whole WebSocket frames: encoded once, then written as they are to every socket. */
import { MESSAGE, type Signal } from "../protocol";

export const SYNC = { step1: 0, step2: 1, update: 2 } as const;

/** One client's awareness state. `json` is "null" for a client that has left. */
export type AwarenessState = [client: number, clock: number, json: string];

export function syncFrame(type: keyof typeof SYNC, payload: Uint8Array): Buffer {
  return frame([MESSAGE.sync, SYNC[type], payload.length, payload]);
}

export function awarenessFrame(states: AwarenessState[]): Buffer {
  const payload: Part[] = [states.length];
  for (const [client, clock, json] of states) payload.push(client, clock, ...varString(json));
  return frame([MESSAGE.awareness, sizeOf(payload), ...payload]);
}

export function signalFrame(signal: Signal): Buffer {
  return frame([MESSAGE.signal, ...varString(JSON.stringify(signal))]);
}

/** A number is written as lib0's varuint, and a string as UTF-8. */
type Part = number | string | Uint8Array;

const FINAL_BINARY = 0x82;

/** RFC 6455, section 5.2, unmasked. In one allocation, where lib0's encoder would make five. */
function frame(parts: Part[]): Buffer {
  const length = sizeOf(parts);
  let at = length < 126 ? 2 : length < 65536 ? 4 : 10;
  const bytes = Buffer.allocUnsafe(at + length);
  bytes[0] = FINAL_BINARY;
  bytes[1] = length < 126 ? length : length < 65536 ? 126 : 127;
  if (at === 4) bytes.writeUInt16BE(length, 2);
  if (at === 10) bytes.writeBigUInt64BE(BigInt(length), 2);

  for (let part of parts) {
    if (typeof part === "string") at += bytes.write(part, at);
    else if (typeof part === "number") {
      for (; part >= 128; part = Math.floor(part / 128)) bytes[at++] = 128 + (part % 128);
      bytes[at++] = part;
    } else {
      bytes.set(part, at);
      at += part.length;
    }
  }
  return bytes;
}

function sizeOf(parts: Part[]): number {
  let size = 0;
  for (let part of parts) {
    if (typeof part !== "number") size += Buffer.byteLength(part);
    else for (size++; part >= 128; part = Math.floor(part / 128)) size++;
  }
  return size;
}

function varString(text: string): Part[] {
  return [Buffer.byteLength(text), text];
}
