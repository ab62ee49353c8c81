/** A text as its words alone, so that rewrapping, marks and renumbering do not change it. */
import { bisect } from "@/lib/markdown/bisect";
import type { SourceRange } from "@/lib/model/placement";
import { BREAK, LineReader } from "./breaks";
import { STEP_NUMBER, STEP_WORDS, type Vocabulary } from "./vocabulary";

export interface Words {
  text: string;
  /** Equal for forms of one word, in either text. */
  ids: number[];
  starts: number[];
  ends: number[];
  /** The break before each word, and one more after the last. */
  breaks: number[];
}

/** Word indexes, from `from` up to `to`. */
export interface Span {
  from: number;
  to: number;
}

/** Chinese and Japanese have no spaces, and Korean joins particles on: each character is a word. */
const CJK = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}";
const WORD = new RegExp(
  `[a-zA-Z\\d]+(?![^\\0-\\x7f])|[${CJK}]|(?:(?![${CJK}])[\\p{L}\\p{N}\\p{M}])+`,
  "gu",
);
/** Comparing two sentences is quadratic in their length. */
const LONGEST_SENTENCE = 120;

export function readWords(text: string, vocabulary: Vocabulary): Words {
  const words: Words = { text, ids: [], starts: [], ends: [], breaks: [] };
  const lines = new LineReader(text);
  let [previous, previousEnd, length] = ["", 0, 0];

  for (let match = WORD.exec(text); match; match = WORD.exec(text)) {
    const [word, start] = [match[0], match.index];
    lines.readTo(start);
    // A list item's number is no part of what it says.
    if (start < lines.contentStart) continue;

    let strength = lines.takeBreak();
    const { inHeading } = lines;
    if (length >= LONGEST_SENTENCE) strength ||= BREAK.sentence;
    if (!strength && (start - previousEnd > 1 || text[previousEnd] !== " ")) {
      const labelled = inHeading || words.ids.at(-1) === STEP_NUMBER;
      if (!labelled && endsSentence(text.slice(previousEnd, start), word))
        strength = BREAK.sentence;
    }
    length = strength ? 1 : length + 1;
    const numbersStep =
      length <= 3 &&
      /^\d{1,2}$/.test(word) &&
      (inHeading || (length === 2 && STEP_WORDS.includes(previous.toLowerCase())));

    previous = word;
    previousEnd = WORD.lastIndex;
    words.ids.push(numbersStep ? STEP_NUMBER : vocabulary.idOf(word));
    words.starts.push(start);
    words.ends.push(previousEnd);
    words.breaks.push(strength);
  }
  words.breaks[0] = words.breaks[words.ids.length] = BREAK.edge;
  return words;
}

/** A dot before a small letter ends an abbreviation. */
function endsSentence(gap: string, nextWord: string): boolean {
  return (
    /[!?:;]\S{0,4}\s|[。！？；：|]/.test(gap) ||
    (/\.\S{0,4}\s/.test(gap) && !/^[a-z]/.test(nextWord))
  );
}

/** Cuts a span at every sentence's start. */
export function sentencesIn({ breaks }: Words, { from, to }: Span): Span[] {
  const sentences: Span[] = [];
  for (let [start, at] = [from, from + 1]; at <= to; at++) {
    if (at < to && !breaks[at]) continue;
    sentences.push({ from: start, to: at });
    start = at;
  }
  return sentences;
}

/** The words that a range of the text touches. */
export function wordsIn({ starts, ends }: Words, { start, end }: SourceRange): Span {
  return {
    from: bisect(ends.length, (at) => ends[at]! > start),
    to: bisect(starts.length, (at) => starts[at]! >= end),
  };
}

export function spelling({ text, starts, ends }: Words, at: number): string {
  return text.slice(starts[at], ends[at]);
}

/** What is left of a passage without its layout: wrapping, bullets, step numbers and marks. */
export function wording(passage: string): string {
  return passage.replace(/\n[\s>]*(?:[-*+]\s|\d+[.)]\s)?|\s|\*\*|`/g, "");
}

/** Every word of a short text, as it is written. */
export function splitWords(text: string): string[] {
  return text.replace(/^[ \t]*\d+[.)]\s/gm, "").match(WORD) ?? [];
}
