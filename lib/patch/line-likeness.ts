/** What a line of code says about where it belongs. Lines come without their indentation. */

/** Only the start of a minified line is read. */
const SAMPLE_LENGTH = 400;
const NOT_WORD = /[^\p{L}\p{N}_]+/gu;
const TOKEN = /[\p{L}\p{N}_]+|\S/gu;
const CLOSER =
  /^(?:[})\]]+[;,]?|\/?>|<\/[\w.:-]*>|end|fi|done|esac)$|^[})\]] ?(?:else|finally) ?\{$/;

/** `}` and its kin: such a line means something only as the end of its block. */
export function isCloser(line: string): boolean {
  return line.length < 40 && CLOSER.test(line);
}

/** How many letters and digits it has; a Korean or Chinese one says as much as two. */
export function weightOf(line: string): number {
  if (isCloser(line)) return 0;
  const letters = line.slice(0, SAMPLE_LENGTH).replace(NOT_WORD, "");
  return letters.length + (letters.match(/[\u2e80-\ud7af]/g)?.length ?? 0);
}

/** Enough text that it is unlikely to be written twice by chance, as `return null;` is. */
export const DISTINCTIVE_WEIGHT = 16;

export function isDistinctive(line: string): boolean {
  return weightOf(line) >= DISTINCTIVE_WEIGHT;
}

/** From 0 to 1: the share of their tokens, by length, that two lines have in common. */
export function likeness(a: string, b: string): number {
  if (a === b) return 1;
  const ours = a.slice(0, SAMPLE_LENGTH).match(TOKEN) ?? [];
  const theirs: string[] = b.slice(0, SAMPLE_LENGTH).match(TOKEN) ?? [];
  const total = ours.join("").length + theirs.join("").length;
  let shared = 0;
  for (const token of ours) {
    const at = theirs.indexOf(token);
    if (at >= 0) shared += theirs.splice(at, 1)[0]!.length;
  }
  return (2 * shared) / total;
}
