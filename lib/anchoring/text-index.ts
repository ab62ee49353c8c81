/** Substring search whose cost does not grow with the text, for thousands of quotes in one plan. */
import { bisect } from "@/lib/markdown/bisect";

/** Every position of the text, grouped by the hash of the units that start there. */
interface GramTable {
  mask: number;
  /** Bucket `b` is `positions[bounds[b]]` up to `positions[bounds[b + 1]]`, in ascending order. */
  bounds: Int32Array;
  positions: Int32Array;
}

const LONG_GRAM = 12;
const SHORT_GRAM = 4;
/** Comparisons that one search may make beyond those of its matches, whatever the text repeats. */
const PATIENCE = 20_000;

function hashAt(units: Uint16Array, at: number, size: number): number {
  let hash = 0;
  for (let index = at; index < at + size; index++) hash = (Math.imul(hash, 31) + units[index]!) | 0;
  return Math.imul(hash, 0x9e3779b1) >>> 10;
}

function buildTable(text: Uint16Array, size: number): GramTable {
  const count = Math.max(0, text.length - size + 1);
  const mask = 2 ** (32 - Math.clz32(count >> 1)) - 1;
  const buckets = new Int32Array(count);
  const bounds = new Int32Array(mask + 2);
  for (let at = 0; at < count; at++) bounds[(buckets[at] = hashAt(text, at, size) & mask)]!++;
  for (let bucket = 1; bucket < bounds.length; bucket++) bounds[bucket]! += bounds[bucket - 1]!;
  const positions = new Int32Array(count);
  for (let at = count - 1; at >= 0; at--) positions[--bounds[buckets[at]!]!] = at;
  return { mask, bounds, positions };
}

/** Up to `limit` places where `pattern` starts: from `from` on, and then from the top. */
export type Search = (pattern: Uint16Array, from: number, limit: number) => number[];

export function indexText(text: Uint16Array): Search {
  const tables: GramTable[] = [];
  return (pattern, from, limit) => {
    const size = pattern.length >= LONG_GRAM ? LONG_GRAM : Math.min(pattern.length, SHORT_GRAM);
    if (size === 0) return [];
    const { mask, bounds, positions } = (tables[size] ??= buildTable(text, size));

    // Only the places of the pattern's rarest gram need a look.
    let [offset, first, count] = [0, 0, Infinity];
    for (let at = 0; at + size <= pattern.length && count > 2; at++) {
      const bucket = hashAt(pattern, at, size) & mask;
      const held = bounds[bucket + 1]! - bounds[bucket]!;
      if (held < count) [offset, first, count] = [at, bounds[bucket]!, held];
    }

    const skipped = bisect(count, (index) => positions[first + index]! - offset >= from);
    const found: number[] = [];
    let budget = PATIENCE + limit * pattern.length;
    for (let tried = 0; tried < count && found.length < limit && budget > 0; tried++) {
      const start = positions[first + ((skipped + tried) % count)]! - offset;
      let same = 0;
      while (same < pattern.length && text[start + same] === pattern[same]) same++;
      if (same === pattern.length) found.push(start);
      budget -= same + 1;
    }
    return found;
  };
}
