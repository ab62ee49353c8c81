import * as decoding from "lib0/decoding";
import * as Y from "yjs";
import { LIMITS } from "@/lib/model/limits";
import { Refusal } from "./refusal";

export type DecodedUpdate = ReturnType<typeof Y.decodeUpdate>;

/** Two bytes can decode to an object, so the cap on a message's size is not enough. */
const MAX_PARTS = 50 * LIMITS.entriesPerReview;
const PARTS_PER_STRUCT = 10;
const MAX_DEPTH = 8;

/** lib0's tags for values that hold others. */
const OBJECT = 118;
const ARRAY = 117;

class BoundedDecoder extends Y.UpdateDecoderV1 {
  private partsLeft = MAX_PARTS;

  private spend(parts: number): void {
    this.partsLeft -= parts;
    if (this.partsLeft < 0) throw new Refusal("too-large", "The update has too many parts.");
  }

  override readInfo(): number {
    this.spend(PARTS_PER_STRUCT);
    return super.readInfo();
  }

  override readDsClock(): number {
    this.spend(1);
    return super.readDsClock();
  }

  override readAny(depth = 0): unknown {
    this.spend(1);
    const bytes = this.restDecoder;
    const tag = decoding.peekUint8(bytes);
    if (tag !== OBJECT && tag !== ARRAY) return decoding.readAny(bytes);
    if (depth > MAX_DEPTH) throw new RangeError("nested too deeply");

    decoding.readUint8(bytes);
    let count = decoding.readVarUint(bytes);
    if (tag === ARRAY) {
      const array: unknown[] = [];
      while (count-- > 0) array.push(this.readAny(depth + 1));
      return array;
    }
    const object: Record<string, unknown> = {};
    while (count-- > 0) {
      const name = decoding.readVarString(bytes);
      if (name === "__proto__") throw new RangeError("not a plain object");
      object[name] = this.readAny(depth + 1);
    }
    return object;
  }
}

/** Rule 1: refuse what is too large or malformed. */
export function decodeUpdate(update: Uint8Array): DecodedUpdate {
  try {
    return Y.decodeUpdateV2(update, BoundedDecoder);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal("invalid", "The update is not a well-formed Yjs update.");
  }
}
