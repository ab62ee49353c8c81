/** Substring search whose cost does not grow with the text, for thousands of quotes in one plan. */
import { bisect } from "@/lib/markdown/bisect";

/** Every position of the text, grouped by the hash of the units that start there. */
interface GramTable {
  mask: number;
  /** Bucket `b` is `positions[bounds[b]]` up to `positions[bounds[b + 1]]`, in ascending order. */
  bounds: Int32Array;
  positions: Int32Array;
}

const BASE = 0x9e3779b1;
const LONG_GRAM = 12;
const SHORT_GRAM = 4;
/** Comparisons that one search may make beyond those of its matches, whatever the text repeats. */
const PATIENCE = 20_000;

/** The bucket of the gram at each position, by a rolling hash. */
function bucketsOf(units: Uint16Array, size: number, mask: number): Int32Array {
  const buckets = new Int32Array(Math.max(0, units.length - size + 1));
  let [hash, outgoing] = [0, 1];
  for (let at = 0; at < size - 1; at++) {
    hash = (Math.imul(hash, BASE) + units[at]!) | 0;
    outgoing = Math.imul(outgoing, BASE);
  }
  for (let at = 0; at < buckets.length; at++) {
    hash = (Math.imul(hash, BASE) + units[at + size - 1]!) | 0;
    buckets[at] = (Math.imul(hash, BASE) >>> 10) & mask;
    hash = (hash - Math.imul(units[at]!, outgoing)) | 0;
  }
  return buckets;
}

function buildTable(text: Uint16Array, size: number): GramTable {
  const mask = 2 ** (32 - Math.clz32(text.length >> 3)) - 1;
  const buckets = bucketsOf(text, size, mask);
  const count = buckets.length;
  const bounds = new Int32Array(mask + 2);
  for (let at = 0; at < count; at++) bounds[buckets[at]!]!++;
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
    bucketsOf(pattern, size, mask).forEach((bucket, at) => {
      const held = bounds[bucket + 1]! - bounds[bucket]!;
      if (held < count) [offset, first, count] = [at, bounds[bucket]!, held];
    });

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
