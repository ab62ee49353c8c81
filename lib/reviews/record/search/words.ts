/**
 * What search means by a match: each term of the query occurs somewhere inside a word, in any
 * case. That one rule finds parts of identifiers, Korean stems and unspaced Chinese alike. It is
 * all done here, so the database's locale plays no part.
 */
import type { SourceRange } from "@/lib/model/placement";

/** Dots, dashes, slashes and the like stay in, so that `lib/db`, `C++` and `100%` mean themselves. */
const SEPARATORS = '\\s\\p{Cc}()[\\]{}<>,;"`*|=\\\\“”「」『』（），。、；';
const WORD = new RegExp(`[^${SEPARATORS}]+`, "gu");

/** Composing accents takes quadratic time, and no script stacks this many on one letter. */
const PILE_OF_MARKS = /\p{M}{30}/gu;

export const MAX_TERM_LENGTH = 64;
const MAX_TERMS = 12;

/** Lower case alone depends on context for sigma, and gives the Turkish İ a second character. */
function fold(text: string): string {
  return text
    .replace(PILE_OF_MARKS, "$& ")
    .normalize("NFC")
    .replaceAll("İ", "i")
    .toLowerCase()
    .replaceAll("ς", "σ")
    .replaceAll("’", "'");
}

export function wordsOf(text: string): Set<string> {
  return new Set(fold(text).match(WORD));
}

/** Longest first, since that one is likeliest to rule a review out. */
export function termsOf(query: string): string[] {
  return [...wordsOf(query)]
    .map((word) => word.replace(/(?<=[\p{L}\p{N}])[.:!?]$/u, ""))
    .map((word) => [...word].slice(0, MAX_TERM_LENGTH).join(""))
    .sort((a, b) => b.length - a.length)
    .slice(0, MAX_TERMS);
}

/** A text in which the same terms occur as in `words`: "plan" is left out beside "planning". */
export function packWords(words: Iterable<string>): string {
  const sorted = [...words].sort();
  return sorted.filter((word, index) => !sorted[index + 1]?.startsWith(word)).join(" ");
}

function escapeTerm(term: string): string {
  return term
    .replace(/[$*+./?^]/g, "\\$&")
    .replaceAll("'", "['’]")
    .replaceAll("i", "[iİ]");
}

/** A pattern for any of `terms` in text as it was written, composed or not. */
export function patternOf(terms: string[]): string {
  const spellings = new Set(terms.flatMap((term) => [term, term.normalize("NFD")]));
  return `(?:${[...spellings].map(escapeTerm).join("|")})`;
}

/** A pattern for the words of `query`, side by side. */
export function phraseOf(query: string): string {
  return Array.from(wordsOf(query), (word) => patternOf([word])).join(`[${SEPARATORS}]{1,8}`);
}

export function findTerms(text: string, terms: string[]): SourceRange[] {
  if (terms.length === 0) return [];
  return Array.from(text.matchAll(new RegExp(patternOf(terms), "giu")), (match) => ({
    start: match.index,
    end: match.index + match[0].length,
  }));
}
