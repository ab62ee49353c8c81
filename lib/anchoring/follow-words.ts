/** Where a span of the earlier text's words is among the later text's. */
import { type Pairing, UNPAIRED } from "./pairing";
import type { Span } from "./words";

/** Parts of a passage have parted ways once this many words of other passages are between them. */
const MAX_FOREIGN = 10;
/** Or more new words than this, which grows with the passage from the first figure to the second. */
const MAX_INSERTED = [40, 1_000] as const;
/** The share of a passage that must be in sentences which live on. */
const MIN_SURVIVING = 0.3;
/** Where nothing took the place of the rest, the share of a passage's weight that must be left. */
const MIN_LEFT = 0.3;

/** Undefined if the passage is gone. */
export function followWords(pairing: Pairing, passage: Span): Span | undefined {
  const { forward, livesOn } = pairing;
  const group = largestGroup(pairing, passage);
  if (!group) return substitute(pairing, passage);

  const { first, last, from, to } = group;
  const head = from === forward[first] ? widen(pairing, first, passage.from, -1) : 0;
  const tail = to - 1 === forward[last] ? widen(pairing, last, passage.to - 1, 1) : 0;
  const found = { from: from - head, to: to + tail };

  let surviving = 0;
  for (let at = passage.from; at < passage.to; at++) surviving += livesOn[at]!;
  const left = pairing.weightOf(pairing.after, found) / pairing.weightOf(pairing.before, passage);
  return surviving >= MIN_SURVIVING * (passage.to - passage.from) && left >= MIN_LEFT
    ? found
    : undefined;
}

/** `first` and `last` are earlier words; the span is where they and those between now are. */
interface Group extends Span {
  first: number;
  last: number;
  size: number;
}

function largestGroup({ forward, backward }: Pairing, passage: Span): Group | undefined {
  const reach = Math.min(MAX_INSERTED[0] + 2 * (passage.to - passage.from), MAX_INSERTED[1]);
  const isOwn = (old: number): boolean =>
    old === UNPAIRED || (old >= passage.from && old < passage.to);
  function joins({ from, to }: Span, target: number): boolean {
    const [low, high] = target < from ? [target, from] : [to, target];
    if (high - low > reach) return false;
    let foreign = 0;
    for (let at = low; at < high && foreign <= MAX_FOREIGN; at++)
      if (!isOwn(backward[at]!)) foreign++;
    return foreign <= MAX_FOREIGN;
  }

  let [largest, group]: (Group | undefined)[] = [];
  for (let at = passage.from; at < passage.to; at++) {
    const target = forward[at]!;
    if (target === UNPAIRED) continue;
    // A piece that went its own way does not end the largest group.
    if (largest && joins(largest, target)) group = largest;
    else if (!group || !joins(group, target))
      group = { first: at, last: at, from: target, to: target, size: 0 };
    group.from = Math.min(group.from, target);
    group.to = Math.max(group.to, target + 1);
    group.last = at;
    if (++group.size > (largest?.size ?? 0)) largest = group;
  }
  return largest;
}

/** How many unpaired words there are beside `at` in its sentence, and whether they finish it. */
function loose(
  breaks: number[],
  partners: Int32Array,
  at: number,
  step: 1 | -1,
): [number, boolean] {
  const ends = (word: number): boolean => breaks[step === 1 ? word + 1 : word]! > 0;
  let count = 0;
  while (!ends(at + count * step) && partners[at + (count + 1) * step] === UNPAIRED) count++;
  return [count, ends(at + count * step)];
}

/** How many new words stand in for those between a paired word and the passage's `edge`. */
function widen(pairing: Pairing, paired: number, edge: number, step: 1 | -1): number {
  const { before, after, forward, backward } = pairing;
  const wanted = Math.abs(edge - paired);
  const [lost, wholeSentence] = loose(before.breaks, forward, paired, step);
  const [gained] = loose(after.breaks, backward, forward[paired]!, step);
  if (wanted === 0) return 0;
  if (wanted < lost) return Math.min(wanted, Math.round((gained * wanted) / lost));
  return wholeSentence ? gained : Math.min(gained, wanted + 2);
}

/** For a few words that were all replaced: those now in their place, in a sentence that lives on. */
function substitute(pairing: Pairing, passage: Span): Span | undefined {
  const { before, after, forward, backward, livesOn } = pairing;
  if (!livesOn[passage.from] || !livesOn[passage.to - 1]) return undefined;
  const from = passage.from - loose(before.breaks, forward, passage.from, -1)[0];
  const to = passage.to + loose(before.breaks, forward, passage.to - 1, 1)[0];
  const left = before.breaks[from] ? UNPAIRED : forward[from - 1]!;
  const right = before.breaks[to] ? UNPAIRED : forward[to]!;
  if (left === UNPAIRED && right === UNPAIRED) return undefined;

  const gap =
    left === UNPAIRED
      ? { from: right - loose(after.breaks, backward, right, -1)[0], to: right }
      : { from: left + 1, to: left + 1 + loose(after.breaks, backward, left, 1)[0] };
  if (right !== UNPAIRED && gap.to !== right) return undefined;

  const [size, lost, gained] = [passage.to - passage.from, to - from, gap.to - gap.from];
  if (gained === lost && lost <= size + 2) {
    return { from: gap.from + passage.from - from, to: gap.from + passage.to - from };
  }
  return gained > 0 && lost <= size + 1 && gained <= 2 * size + 2 ? gap : undefined;
}
