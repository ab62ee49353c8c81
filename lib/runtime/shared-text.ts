/**
 * A version's text as UTF-8 in memory that threads share. Decoding, copying or even checking 20 MiB
 * as one string would hold up every live room, so only workers do: handing it to them costs nothing.
 */
import { setImmediate } from "node:timers/promises";
import { z } from "zod";
import { Problem } from "@/lib/model/problem";

export type Text = string | SharedText;

/** V8 maps fresh memory for each string much longer than this, which costs more than filling it. */
export const PIECE_BYTES = 60_000;

export class SharedText {
  constructor(readonly utf8: Uint8Array) {}

  static from(text: Text): SharedText {
    if (typeof text !== "string") return new SharedText(text.utf8);
    if (!text.isWellFormed())
      throw new Problem("invalid", "The text holds a broken character, so it is not UTF-8 text.");
    const bytes = Buffer.from(new SharedArrayBuffer(Buffer.byteLength(text)));
    bytes.write(text);
    return new SharedText(bytes);
  }

  /** By shape: a copy from another thread, or from the pages' bundle, has lost its class. */
  static is(value: unknown): value is SharedText {
    return (value as SharedText | undefined)?.utf8 instanceof Uint8Array;
  }

  equals(other: SharedText): boolean {
    return Buffer.compare(this.utf8, other.utf8) === 0;
  }

  /** The offset itself, or the nearest one before it that cuts no character. */
  boundary(offset: number): number {
    let at = Math.min(offset, this.utf8.length);
    while ((this.utf8[at] ?? 0) >> 6 === 0b10) at--;
    return at;
  }

  /** Between two byte offsets. */
  slice(start = 0, end = this.utf8.length): string {
    return Buffer.from(this.utf8.buffer, this.utf8.byteOffset + start, end - start).toString();
  }

  *pieces(): Generator<string> {
    for (let start = 0; start < this.utf8.length;)
      yield this.slice(start, (start = this.boundary(start + PIECE_BYTES)));
  }

  toJSON(): string {
    return this.slice();
  }
}

/** Joins bytes in memory that threads share. Live rooms get their turn between chunks. */
export async function share(chunks: Uint8Array[]): Promise<Uint8Array> {
  const size = chunks.reduce((sum, chunk) => sum + chunk.length, 0);
  const joined = new Uint8Array(new SharedArrayBuffer(size));
  let at = 0;
  for (const chunk of chunks) {
    if (at > 0) await setImmediate();
    joined.set(chunk, at);
    at += chunk.length;
  }
  return joined;
}

/** A request's field. It is a string in JSON, and a long one reaches its command shared. */
export const GivenText = z
  .unknown()
  .refine((value) => typeof value === "string" || SharedText.is(value), {
    error: ({ input }) => (input === undefined ? "is required" : "must be a string"),
  })
  .meta({ type: "string" }) as z.ZodType<Text, string>;

/** A reply's field, which the client reads as a string. */
export const SentText = z.string() as z.ZodType as z.ZodType<string, SharedText>;
