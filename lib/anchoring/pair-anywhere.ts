/** Pairs the sentences that identify themselves, wherever they have moved to. */
import { BREAK } from "./breaks";
import { mix } from "./mix";
import type { Pairing } from "./pairing";
import { sentencesIn, type Span, type Words } from "./words";

/** Shorter sentences turn up by chance, and count only where they open a block. */
const TELLING_WORDS = 3;
const MIN_LIKENESS = 0.6;
/** How far the best partner must be ahead of the next. */
const MARGIN = 0.1;
/** A pair of words that more sentences share says nothing about which is meant. */
const MAX_SHARERS = 8;
const MAX_CANDIDATES = 4;

export function pairAnywhere(pairing: Pairing): void {
  const { before, after } = pairing;
  const telling = (words: Words): Span[] =>
    sentencesIn(words, { from: 0, to: words.ids.length }).filter(
      ({ from, to }) => to - from >= TELLING_WORDS || words.breaks[from]! >= BREAK.item,
    );
  const [olds, nexts] = [telling(before), telling(after)];
  const [oldByHash, nextByHash] = [byHash(before, olds), byHash(after, nexts)];

  for (const [hash, old] of oldByHash) {
    const next = nextByHash.get(hash);
    if (old && next && pairing.likeness(old, next) > 0.99) pairing.join(old, next);
  }

  // A sentence that either text repeats is left to its neighbours.
  const changed = (own: typeof oldByHash, other: typeof oldByHash): Span[] =>
    [...own].flatMap(([hash, span]) => (span && !other.has(hash) ? [span] : []));
  pairAlike(pairing, changed(oldByHash, nextByHash), changed(nextByHash, oldByHash));
}

/** Null where several sentences are equal. */
function byHash({ ids }: Words, sentences: Span[]): Map<number, Span | null> {
  const found = new Map<number, Span | null>();
  for (const sentence of sentences) {
    let hash = 0;
    for (let at = sentence.from; at < sentence.to; at++) hash = mix(hash, ids[at]!);
    found.set(hash, found.has(hash) ? null : sentence);
  }
  return found;
}

function wordPairs({ ids }: Words, { from, to }: Span): number[] {
  return ids.slice(from + 1, to).map((id, index) => mix(mix(0, ids[from + index]!), id) >> 2);
}

/** Edited sentences that are each other's clear best match. */
function pairAlike(pairing: Pairing, olds: Span[], nexts: Span[]): void {
  const sharers = new Map<number, Span[]>();
  for (const next of nexts) {
    for (const pair of wordPairs(pairing.after, next)) {
      if (!sharers.get(pair)?.push(next)) sharers.set(pair, [next]);
    }
  }

  const offers = olds.flatMap((old) => {
    const votes = new Map<Span, number>();
    for (const pair of wordPairs(pairing.before, old)) {
      const holders = sharers.get(pair) ?? [];
      if (holders.length > MAX_SHARERS) continue;
      for (const next of holders) votes.set(next, (votes.get(next) ?? 0) + 1);
    }
    const candidates = [...votes].filter(([, count]) => count > 1).sort((a, b) => b[1] - a[1]);
    return candidates
      .slice(0, MAX_CANDIDATES)
      .map(([next]) => ({ old, next, likeness: pairing.likeness(old, next) }));
  });

  // Each sentence's two best likenesses, best first.
  const rivals = new Map<Span, number[]>();
  for (const { old, next, likeness } of offers.sort((a, b) => b.likeness - a.likeness)) {
    for (const span of [old, next])
      rivals.set(span, [...(rivals.get(span) ?? []), likeness].slice(0, 2));
  }
  for (const { old, next, likeness } of offers) {
    const clear = (span: Span): boolean => likeness - (rivals.get(span)![1] ?? 0) >= MARGIN;
    if (likeness >= MIN_LIKENESS && clear(old) && clear(next)) pairing.join(old, next);
  }
}
