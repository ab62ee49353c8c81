/** Messages as whole WebSocket frames: encoded once, then written as they are to every socket. */
import * as encoding from "lib0/encoding";
import { MESSAGE, type Signal, writeSignal } from "../protocol";

export const SYNC = { step1: 0, step2: 1, update: 2 } as const;

const FINAL_BINARY = 0x82;

/** RFC 6455, section 5.2. A server's frames are not masked. */
function frame(...parts: Uint8Array[]): Buffer {
  const length = parts.reduce((sum, part) => sum + part.length, 0);
  const header = Buffer.allocUnsafe(length < 126 ? 2 : length < 65536 ? 4 : 10);
  header[0] = FINAL_BINARY;
  header[1] = length < 126 ? length : length < 65536 ? 126 : 127;
  if (header.length === 4) header.writeUInt16BE(length, 2);
  if (header.length === 10) header.writeBigUInt64BE(BigInt(length), 2);
  return Buffer.concat([header, ...parts]);
}

function varUints(...numbers: number[]): Uint8Array {
  const encoder = encoding.createEncoder();
  for (const number of numbers) encoding.writeVarUint(encoder, number);
  return encoding.toUint8Array(encoder);
}

export function syncFrame(type: keyof typeof SYNC, payload: Uint8Array): Buffer {
  return frame(varUints(MESSAGE.sync, SYNC[type], payload.length), payload);
}

/** One client's awareness state. `json` is "null" for a client that has left. */
export type AwarenessState = [client: number, clock: number, json: string];

export function awarenessFrame(states: AwarenessState[]): Buffer {
  const encoder = encoding.createEncoder();
  encoding.writeVarUint(encoder, states.length);
  for (const [client, clock, json] of states) {
    encoding.writeVarUint(encoder, client);
    encoding.writeVarUint(encoder, clock);
    encoding.writeVarString(encoder, json);
  }
  const payload = encoding.toUint8Array(encoder);
  return frame(varUints(MESSAGE.awareness, payload.length), payload);
}

export function signalFrame(signal: Signal): Buffer {
  return frame(writeSignal(signal));
}
