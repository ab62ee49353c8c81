/** Which word of the earlier text became which of the later, filled in a sentence at a time. */
import { bestChain } from "./best-chain";
import { Vocabulary } from "./vocabulary";
import { readWords, type Span, type Words } from "./words";

export const UNPAIRED = -1;

const FILLER_WEIGHT = 0.625;
/** A word that weighs this much is known again even out of order. */
const TELLING_WEIGHT = 1.5;

export class Pairing {
  readonly before: Words;
  readonly after: Words;
  /** For each earlier word its later one, and the reverse. */
  readonly forward: Int32Array;
  readonly backward: Int32Array;
  /** The earlier word is in a sentence that lives on, whether or not the word does. */
  readonly livesOn: Uint8Array;
  /** By word id: rare words say more about which sentence this is. */
  private readonly weights: Float32Array;
  private readonly counts: Int32Array;

  constructor(before: string, after: string) {
    const vocabulary = new Vocabulary();
    this.before = readWords(before, vocabulary);
    this.after = readWords(after, vocabulary);
    this.forward = new Int32Array(this.before.ids.length).fill(UNPAIRED);
    this.backward = new Int32Array(this.after.ids.length).fill(UNPAIRED);
    this.livesOn = new Uint8Array(this.before.ids.length);

    const counts = (this.counts = new Int32Array(vocabulary.size));
    for (const id of this.before.ids) counts[id]!++;
    for (const id of this.after.ids) counts[id]!++;
    // A word that survives occurs twice, and should weigh no less than one that does not.
    const scale = Math.max(this.forward.length + this.backward.length, 400) / 20;
    this.weights = new Float32Array(counts).map((count, id) => {
      const rarity = Math.log(1 + scale / Math.max(count, 2));
      return id < vocabulary.fillers ? Math.min(rarity, FILLER_WEIGHT) : rarity;
    });
    counts.fill(0);
  }

  weightOf({ ids }: Words, { from, to }: Span): number {
    let sum = 0;
    for (let at = from; at < to; at++) sum += this.weights[ids[at]!]!;
    return sum;
  }

  /** From 0 to 1: how much of two sentences' weight is in words that both have, in any order. */
  likeness(old: Span, next: Span): number {
    const { counts, weights } = this;
    const [oldIds, nextIds] = [this.before.ids, this.after.ids];
    let [oldWeight, nextWeight, shared, sharedWords] = [0, 0, 0, 0];
    for (let at = old.from; at < old.to; at++) {
      counts[oldIds[at]!]!++;
      oldWeight += weights[oldIds[at]!]!;
    }
    for (let at = next.from; at < next.to; at++) {
      const id = nextIds[at]!;
      nextWeight += weights[id]!;
      if (counts[id]!-- <= 0) continue;
      shared += weights[id]!;
      sharedWords++;
    }
    for (let at = old.from; at < old.to; at++) counts[oldIds[at]!] = 0;
    for (let at = next.from; at < next.to; at++) counts[nextIds[at]!] = 0;

    // A sentence that was split, or has grown, holds the other without being like it.
    const held = sharedWords >= 5 ? (shared / Math.min(oldWeight, nextWeight)) ** 2 * 0.7 : 0;
    return Math.max((2 * shared) / (oldWeight + nextWeight), held);
  }

  /** Pairs the words of two sentences that are taken to be the same one. */
  join(old: Span, next: Span): void {
    this.livesOn.fill(1, old.from, old.to);
    const same = (a: number, b: number): boolean => this.before.ids[a] === this.after.ids[b];
    let [a, b, aEnd, bEnd] = [old.from, next.from, old.to, next.to];
    while (a < aEnd && b < bEnd && same(a, b)) this.link(a++, b++);
    while (a < aEnd && b < bEnd && same(aEnd - 1, bEnd - 1)) this.link(--aEnd, --bEnd);
    if (a === aEnd || b === bEnd) return;

    const gain = (row: number, column: number): number =>
      same(a + row, b + column) ? 1 + this.weights[this.before.ids[a + row]!]! : 0;
    for (const [row, column] of bestChain(aEnd - a, bEnd - b, gain)) {
      const [at, partner] = [a + row, b + column];
      // A lone "the" meets another by chance, and would cut the words around it into scraps.
      const lone = !same(at - 1, partner - 1) && !same(at + 1, partner + 1);
      if (!lone || this.weights[this.before.ids[at]!]! > FILLER_WEIGHT) this.link(at, partner);
    }
    this.joinReordered({ from: a, to: aEnd }, { from: b, to: bEnd });
  }

  /** Words that changed places within the sentence, where there is no doubt which is which. */
  private joinReordered(old: Span, next: Span): void {
    const loners = (ids: number[], partners: Int32Array, span: Span): Map<number, number> => {
      const found = new Map<number, number>();
      for (let at = span.from; at < span.to; at++) {
        if (partners[at] === UNPAIRED) found.set(ids[at]!, found.has(ids[at]!) ? UNPAIRED : at);
      }
      return found;
    };
    const later = loners(this.after.ids, this.backward, next);
    for (const [id, at] of loners(this.before.ids, this.forward, old)) {
      const partner = later.get(id) ?? UNPAIRED;
      if (at !== UNPAIRED && partner !== UNPAIRED && this.weights[id]! > TELLING_WEIGHT)
        this.link(at, partner);
    }
  }

  private link(old: number, next: number): void {
    this.forward[old] = next;
    this.backward[next] = old;
  }
}
