/** From words back to offsets, with the punctuation at a passage's ends. */
import type { SourceRange } from "@/lib/model/placement";
import { followWords } from "./follow-words";
import { type Pairing, UNPAIRED } from "./pairing";
import { type Span, spelling, type Words } from "./words";

/** `passage` is the words that `range` touches. Undefined if it is gone. */
export function followRange(
  pairing: Pairing,
  passage: Span,
  range: SourceRange,
): SourceRange | undefined {
  return passage.from < passage.to
    ? withWords(pairing, passage, range)
    : withoutWords(pairing, passage.from, range);
}

function withWords(pairing: Pairing, passage: Span, range: SourceRange): SourceRange | undefined {
  const span = followWords(pairing, passage);
  if (!span) return undefined;
  const { before, after } = pairing;
  const [first, last] = [passage.from, passage.to - 1];

  // A range can begin within a word, or with the punctuation before one. The same at its end.
  let [start, end] = [after.starts[span.from]!, after.ends[span.to - 1]!];
  const [lead, trail] = [before.starts[first]! - range.start, range.end - before.ends[last]!];
  if (lead > 0)
    start = followMarks(before.text.slice(range.start, before.starts[first]), after, span.from, -1);
  else if (spelling(before, first) === spelling(after, span.from)) start -= lead;
  if (trail > 0)
    end = followMarks(before.text.slice(before.ends[last], range.end), after, span.to - 1, 1);
  else if (spelling(before, last) === spelling(after, span.to - 1)) end += trail;
  return start < end ? { start, end } : undefined;
}

/** The offset beyond as many of `marks` as still stand between a word and its neighbour. */
function followMarks(marks: string, words: Words, word: number, step: 1 | -1): number {
  const { text, starts, ends } = words;
  const wanted = [...marks.replace(/\s/g, "")];
  let [low, high] =
    step === 1 ? [ends[word]!, starts[word + 1]] : [ends[word - 1] ?? 0, starts[word]];
  high ??= text.length;
  // A mark on another line is another passage's, unless the passage reached that far.
  const gap = text.slice(low, high);
  if (!marks.includes("\n") && gap.includes("\n")) {
    if (step === 1) high = low + gap.indexOf("\n");
    else low += gap.lastIndexOf("\n");
  }
  let reached = step === 1 ? low : high;
  for (const mark of step === 1 ? wanted : wanted.reverse()) {
    const at =
      step === 1
        ? text.slice(reached, high).indexOf(mark)
        : text.slice(low, reached).lastIndexOf(mark);
    if (at < 0) break;
    reached = step === 1 ? reached + at + mark.length : low + at;
  }
  return reached;
}

/** For a passage with no words, such as `});`: the same marks beside a word that stood beside it. */
function withoutWords(
  { before, after, forward }: Pairing,
  next: number,
  range: SourceRange,
): SourceRange | undefined {
  const lead = before.text.slice(before.ends[next - 1] ?? 0, range.end);
  const trail = before.text.slice(range.start, before.starts[next]);
  const [left, right] = [forward[next - 1], forward[next]];
  const length = range.end - range.start;

  const from = left === undefined ? 0 : after.ends[left];
  if (left !== UNPAIRED && after.text.startsWith(lead, from)) {
    return { start: from! + lead.length - length, end: from! + lead.length };
  }
  const to = right === undefined ? after.text.length : after.starts[right];
  if (right !== UNPAIRED && after.text.endsWith(trail, to)) {
    return { start: to! - trail.length, end: to! - trail.length + length };
  }
  return undefined;
}
