/**
 * What both ends of a room's socket agree on. Messages 0 and 1 are y-websocket's own. Message 100
 * is ours: a `Signal` as JSON. docs/sync.md describes the whole exchange.
 */
import * as decoding from "lib0/decoding";
import * as encoding from "lib0/encoding";
import type { RoomTicket } from "./client/types";

/** The name of the room's one `Y.Map`. */
export const ROOT = "entries";

export const MESSAGE = { sync: 0, awareness: 1, signal: 100 } as const;

/** The stock client gives up on 4400 to 4499, and comes back after any other. */
export const CLOSE = {
  goingAway: 1001,
  tooLarge: 1009,
  tryLater: 1013,
  unauthenticated: 4401,
  refused: 4403,
  notFound: 4404,
} as const;

export type Signal =
  /** First on a connection: who it writes as. */
  | { type: "ticket"; ticket: RoomTicket }
  /** From a client: answer with `saved` once all that I sent before this is committed. */
  | { type: "mark"; mark: number }
  | { type: "saved"; mark: number }
  /** Comes before close code 4403. `id` is the entry at fault, if one is. */
  | { type: "refused"; message: string; id?: string }
  | { type: "review-changed" };

export function writeSignal(signal: Signal): Uint8Array<ArrayBuffer> {
  const encoder = encoding.createEncoder();
  encoding.writeVarUint(encoder, MESSAGE.signal);
  encoding.writeVarString(encoder, JSON.stringify(signal));
  return encoding.toUint8Array(encoder);
}

export function readSignal(decoder: decoding.Decoder): Signal {
  return JSON.parse(decoding.readVarString(decoder)) as Signal;
}

const IDS_PER_SLOT = 2 ** 32;

/** The server's entries use slot 0. */
export function clientIdIn(slot: number, random32: number): number {
  return slot * IDS_PER_SLOT + random32;
}

export function slotOf(clientId: number): number {
  return Math.floor(clientId / IDS_PER_SLOT);
}

/** The two halves of a key `<author>/<id>`. */
export function splitKey(key: string): [author: string, id: string] {
  const slash = key.indexOf("/");
  return [key.slice(0, slash), key.slice(slash + 1)];
}
