import { childBlocks, headingLevel, isUnmapped, type Branch, type TreeNode } from "../tree";
import { isBlock, isRun } from "../tree";
import { splitWords } from "./words";

/** Below this share of words in common, a block reads better removed and added whole. */
const MIN_LIKENESS = 0.34;
/** How far from the diagonal a block looks for its partner. It keeps the time linear. */
const REACH = 24;
/** In a short stretch it looks further, up to this many comparisons in all. */
const FREE_COMPARISONS = 10_000;
/** Enough of a block to tell what it is. */
const SAMPLE_LENGTH = 2_000;

/**
 * Among blocks that differ, finds those that are edits of one another. The result has, for each
 * new block, the index of its old one. Pairs keep their order and are as alike as possible.
 */
export function pairBlocks(older: Branch[], newer: Branch[]): Map<number, number> {
  const pairs = new Map<number, number>();
  if (!older.length || !newer.length) return pairs;
  const [before, after] = [older.map(profileOf), newer.map(profileOf)];

  interface Chain {
    score: number;
    pair: [newIndex: number, oldIndex: number];
    rest?: Chain;
  }
  // best[i]: the best chain over the new blocks so far that uses only old blocks before i.
  const best: (Chain | undefined)[] = [];
  const better = (a?: Chain, b?: Chain): Chain | undefined =>
    a && (!b || a.score >= b.score) ? a : b;

  after.forEach((profile, newIndex) => {
    const middle = Math.floor((newIndex * older.length) / newer.length);
    const reach = Math.max(
      REACH,
      Math.ceil(Math.max(older.length, FREE_COMPARISONS) / newer.length),
    );
    const [from, to] = [Math.max(0, middle - reach), Math.min(older.length, middle + reach)];
    while (best.length <= to) best.push(best.at(-1));
    let diagonal = best[from];
    for (let oldIndex = from; oldIndex < to; oldIndex++) {
      const score = likeness(before[oldIndex]!, profile);
      const paired: Chain | undefined = score
        ? { score: score + (diagonal?.score ?? 0), pair: [newIndex, oldIndex], rest: diagonal }
        : undefined;
      diagonal = best[oldIndex + 1];
      best[oldIndex + 1] = better(better(diagonal, best[oldIndex]), paired);
    }
  });
  for (let chain = best.at(-1); chain; chain = chain.rest) pairs.set(...chain.pair);
  return pairs;
}

interface Profile {
  kind: string;
  words: Set<string>;
}

function profileOf(block: Branch): Profile {
  const shape = headingLevel(block) ? "heading" : block.tag;
  const kind = isUnmapped(block) ? "" : shape + (childBlocks(block) ? " of blocks" : "");
  const words = splitWords(sample(block, "").toLowerCase()).filter((word) =>
    /[\p{L}\p{N}]/u.test(word),
  );
  return { kind, words: new Set(words) };
}

function sample(node: TreeNode, text: string): string {
  if (isRun(node)) return text + node.text.slice(0, SAMPLE_LENGTH);
  for (const child of node.children) {
    if (text.length >= SAMPLE_LENGTH) break;
    text = sample(child, text);
  }
  return isBlock(node) ? `${text} ` : text;
}

/** From 0, for blocks that are not to be paired, to 1. */
function likeness(a: Profile, b: Profile): number {
  if (!a.kind || a.kind !== b.kind) return 0;
  const [few, many] = a.words.size < b.words.size ? [a.words, b.words] : [b.words, a.words];
  let shared = 0;
  for (const word of few) if (many.has(word)) shared++;
  const score = (2 * shared) / (few.size + many.size || 1);
  // Most of a block may be new, as long as the old text lives on in it.
  const alike = score >= MIN_LIKENESS || (shared > 0 && shared >= 0.7 * few.size);
  // Lists and tables are compared part by part, which costs nothing when no part is alike.
  return alike
    ? score
    : a.kind.endsWith(" of blocks") && !a.kind.startsWith("tr")
      ? 0.01 + score / 2
      : 0;
}
