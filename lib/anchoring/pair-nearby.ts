/**
 * Pairs what is left by where it stands: next to words that are paired already. Each round reaches
 * over stronger breaks, so boilerplate goes with its own step or section before any other.
 */
import { bestChain } from "./best-chain";
import { BREAK } from "./breaks";
import { type Pairing, UNPAIRED } from "./pairing";
import { sentencesIn, type Span, type Words } from "./words";

const MIN_LIKENESS = 0.4;
/** Sentences a side that are compared at once, which keeps the work linear. */
const WINDOW = 32;

type Step = 1 | -1;

export function pairNearby(pairing: Pairing): void {
  const { before, after, forward, backward } = pairing;
  const strengths = Array.from({ length: BREAK.edge }, (_, n) => n + 1).filter(
    (strength) => before.breaks.includes(strength) || after.breaks.includes(strength),
  );
  const tried = new Set<string>();

  function reachFrom(old: number, next: number, step: Step, limit: number): void {
    const oldSpan = openSpan(before, forward, old, step, limit);
    const nextSpan = oldSpan && openSpan(after, backward, next, step, limit);
    if (!nextSpan) return;
    const attempt = `${oldSpan.from} ${oldSpan.to} ${nextSpan.from} ${nextSpan.to}`;
    if (tried.has(attempt)) return;
    tried.add(attempt);
    const sides = [sentencesIn(before, oldSpan), sentencesIn(after, nextSpan)] as const;
    if (step === -1) sides.forEach((sentences) => sentences.reverse());
    pairInOrder(pairing, ...sides);
  }

  for (const limit of strengths) {
    if (limit === BREAK.edge) reachFrom(-1, -1, 1, limit);
    for (let at = 0; at < forward.length - 1; at++) {
      if (forward[at] !== UNPAIRED && forward[at + 1] === UNPAIRED)
        reachFrom(at, forward[at]!, 1, limit);
    }
    if (limit === BREAK.edge) reachFrom(forward.length, backward.length, -1, limit);
    for (let at = forward.length - 1; at > 0; at--) {
      if (forward[at] !== UNPAIRED && forward[at - 1] === UNPAIRED)
        reachFrom(at, forward[at]!, -1, limit);
    }
  }
}

/** The unpaired words beside `anchor`, up to the first break as strong as `limit`. */
function openSpan(
  { breaks }: Words,
  partners: Int32Array,
  anchor: number,
  step: Step,
  limit: number,
): Span | undefined {
  const crosses = (at: number): boolean =>
    limit === BREAK.edge || breaks[step === 1 ? at : at + 1]! < limit;
  let at = anchor + step;
  while (partners[at] === UNPAIRED && crosses(at)) at += step;
  if (at === anchor + step) return undefined;
  return step === 1 ? { from: anchor + 1, to: at } : { from: at + 1, to: anchor };
}

/** Both lists lead away from the paired word that they stand beside. */
function pairInOrder(pairing: Pairing, olds: Span[], nexts: Span[]): void {
  let [row, column] = [0, 0];
  while (row < olds.length && column < nexts.length) {
    const [someOld, someNext] = [
      olds.slice(row, row + WINDOW),
      nexts.slice(column, column + WINDOW),
    ];
    const chain = bestChain(someOld.length, someNext.length, (a, b) => {
      const likeness = pairing.likeness(someOld[a]!, someNext[b]!);
      return likeness >= MIN_LIKENESS ? likeness : 0;
    });
    const last = row + WINDOW >= olds.length && column + WINDOW >= nexts.length;
    // Near a window's far end, a sentence's true partner may lie just beyond it.
    const sure = last
      ? chain
      : chain.filter(([a, b], index) => index === 0 || Math.max(a, b) < WINDOW * 0.75);
    for (const [a, b] of sure) pairing.join(someOld[a]!, someNext[b]!);
    if (last) return;

    // With nothing to go by, move on in whichever list has more left.
    const oldsLonger = olds.length - row > nexts.length - column;
    const [a, b] = sure.at(-1) ?? (oldsLonger ? [WINDOW - 1, -1] : [-1, WINDOW - 1]);
    [row, column] = [row + a + 1, column + b + 1];
  }
}
