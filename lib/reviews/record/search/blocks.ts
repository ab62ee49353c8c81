/** Cuts a review's text into blocks: stretches short enough to index or to read in a moment. */
import type { SearchSource } from "@/lib/db/rows";
import { characterStart } from "../../character-start";
import { MAX_TERM_LENGTH, packWords, wordsOf } from "./words";

const STRETCH_LENGTH = 32_000;
/** A term that a cut would split is whole in the next stretch, even with its accents decomposed. */
const OVERLAP = 4 * MAX_TERM_LENGTH;
/** Past this a set takes long pauses to grow. Forgetting only repeats some words. */
const MAX_SEEN = 200_000;

/** `start` counts UTF-16 units, as anchors do. The database can only cut UTF-8, by the byte. */
export interface VersionPlace {
  start: number;
  byteStart: number;
  byteEnd: number;
}

export interface CommentsPlace {
  first: string;
  last: string;
}

export interface Block {
  source: SearchSource;
  words: string;
  version?: number;
  place?: VersionPlace | CommentsPlace;
}

export function titleBlock(title: string): Block {
  return { source: "title", words: packWords(wordsOf(title)) };
}

/**
 * Leaves out the words in `seen`, and adds its own. Given a review's versions newest first, each
 * word is then kept once: where it first occurs in the newest version that has it.
 */
export function* versionBlocks(version: number, text: string, seen: Set<string>): Generator<Block> {
  for (let start = 0, byteStart = 0; ;) {
    const end = characterStart(text, Math.min(start + STRETCH_LENGTH, text.length));
    const stretch = text.slice(start, end);
    const unseen = [...wordsOf(stretch)].filter((word) => !seen.has(word));
    if (seen.size > MAX_SEEN) seen.clear();
    for (const word of unseen) seen.add(word);

    const place = { start, byteStart, byteEnd: byteStart + Buffer.byteLength(stretch) };
    yield { source: "version", version, place, words: packWords(unseen) };
    if (end === text.length) return;
    start = characterStart(text, end - OVERLAP);
    byteStart = place.byteEnd - Buffer.byteLength(text.slice(start, end));
  }
}

/** A worker's task. `seen` is what it returned for the next newer version. */
export function indexVersion(
  version: number,
  text: string,
  seen: string,
): { blocks: Block[]; seen: string } {
  const words = new Set(seen.split(" "));
  return { blocks: [...versionBlocks(version, text, words)], seen: [...words].join(" ") };
}

/** `comments` are in the order of their ids. */
export function* commentBlocks(
  source: SearchSource,
  comments: { id: string; text: string }[],
): Generator<Block> {
  let first: string | undefined;
  let stretch = "";
  for (const [index, { id, text }] of comments.entries()) {
    first ??= id;
    stretch += `${text}\n`;
    if (stretch.length < STRETCH_LENGTH && index < comments.length - 1) continue;
    yield { source, place: { first, last: id }, words: packWords(wordsOf(stretch)) };
    [first, stretch] = [undefined, ""];
  }
}
