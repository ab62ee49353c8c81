/**
 * A review's signature has bits set for each group of one to seven characters in its words. A
 * review that lacks one of a term's bits cannot hold the term, and its words need not be read.
 */

/** Small enough that Postgres keeps three rows on a page. */
const SHORT = { from: 0, bits: 1536 * 8 };
/** Long groups rule out a word such as "presenter", whose short ones are in every text. */
const LONG = { from: SHORT.bits, bits: 1024 * 8 };
/** By a group's length. A short term has few groups to tell it by, so each sets more bits. */
const BITS_PER_GROUP = [4, 2, 1, 1, 1, 1, 1];
const LONGEST_SHORT = 4;
const SPACE = 32;

export function emptySignature(): Uint8Array {
  return new Uint8Array((SHORT.bits + LONG.bits) / 8);
}

function forEachBit(words: string, visit: (bit: number, length: number) => void): void {
  for (let start = 0; start < words.length; start++) {
    const end = Math.min(start + BITS_PER_GROUP.length, words.length);
    let hash = 0x811c9dc5;
    for (let at = start; at < end && words.charCodeAt(at) !== SPACE; at++) {
      const { from, bits } = at - start < LONGEST_SHORT ? SHORT : LONG;
      for (let left = BITS_PER_GROUP[at - start]!; left > 0; left--) {
        hash = Math.imul(hash ^ words.charCodeAt(at), 0x9e3779b1);
        hash ^= hash >>> 15;
        visit(from + ((hash >>> 1) % bits), at - start + 1);
      }
    }
  }
}

/** Bits are numbered as Postgres's `get_bit` numbers them. */
export function addToSignature(signature: Uint8Array, words: string): void {
  forEachBit(words, (bit) => (signature[bit >> 3]! |= 1 << (bit & 7)));
}

/** The bits that a review needs in order to hold all of `terms`, the most telling first. */
export function bitsOf(terms: string[]): number[] {
  const groups: { bit: number; length: number }[] = [];
  forEachBit(terms.join(" "), (bit, length) => groups.push({ bit, length }));
  return [...new Set(groups.sort((a, b) => b.length - a.length).map(({ bit }) => bit))];
}
