/** Whether a later version has made the edit that a note asked for. */
import type { AnnotationType } from "@/lib/model/annotation";
import type { SourceRange } from "@/lib/model/placement";
import type { Alignment } from "./carry";
import { type Pairing, UNPAIRED } from "./pairing";
import { type Span, spelling, splitWords, wording, wordsIn } from "./words";

export interface RequestedEdit {
  type: AnnotationType;
  text?: string;
  range: SourceRange;
}

/** Words by which new text may miss its place: an insertion often goes to the end of the block. */
const SLACK = { REPLACEMENT: 3, INSERTION: 30 };
/** How far to look for a word that survived, to tell where the passage was. */
const LOOKOUT = 200;

export function isApplied(
  alignment: Alignment,
  { type, text = "", range }: RequestedEdit,
): boolean {
  if (type === "COMMENT" || type === "GLOBAL_COMMENT") return false;
  const { pairing } = alignment;
  const passage = wordsIn(pairing.before, range);
  const original = pairing.before.text.slice(range.start, range.end);

  if (type === "DELETION" || (type === "REPLACEMENT" && !text.trim())) {
    const { state } = alignment.carry(range);
    // Other words can stand where the deleted ones stood.
    const gone = pairing.forward.subarray(passage.from, passage.to).every((at) => at === UNPAIRED);
    return state === "removed" || (state === "edited" && (gone || madeExactly(pairing, range, "")));
  }

  if (madeExactly(pairing, range, type === "INSERTION" ? original + text : text)) return true;
  const now = alignment.carry(range);
  const reads = now.state === "edited" && wording(pairing.after.text.slice(now.start, now.end));
  if (type === "REPLACEMENT" && reads === wording(text)) return true;
  return appearsNear(pairing, passage, text, SLACK[type]);
}

/** Where the passage was, in later words: after its left neighbour, and before its right one. */
function places({ forward }: Pairing, passage: Span): number[] {
  const paired = (at: number): boolean => at !== UNPAIRED;
  const left = forward.subarray(Math.max(0, passage.from - LOOKOUT), passage.from).findLast(paired);
  const right = forward.subarray(passage.to, passage.to + LOOKOUT).find(paired);
  return [left === undefined ? 0 : left + 1, ...(right === undefined ? [] : [right])];
}

/** The passage's two neighbours now have just `result` between them. */
function madeExactly(pairing: Pairing, range: SourceRange, result: string): boolean {
  const { before, after } = pairing;
  const passage = wordsIn(before, range);
  const lead = before.text.slice(before.starts[passage.from - 1] ?? 0, range.start);
  const trail = before.text.slice(range.end, before.ends[passage.to]);
  const wanted = lead + result + trail;
  if (wording(wanted) === wording(lead + before.text.slice(range.start, range.end) + trail))
    return false;

  const left = pairing.forward[passage.from - 1];
  if (left === UNPAIRED) return false;
  const start = left === undefined ? 0 : after.starts[left]!;
  return wording(after.text.slice(start, start + 2 * wanted.length + 20)).startsWith(
    wording(wanted),
  );
}

/** The words of `text` stand near where the passage was, and did not before. */
function appearsNear(pairing: Pairing, passage: Span, text: string, slack: number): boolean {
  const { before, after, backward } = pairing;
  const wanted = splitWords(text.toLowerCase());
  const reach = wanted.length + slack;
  const size = passage.to - passage.from;

  const isNew = (at: number): boolean => {
    const old = backward[at]!;
    const stoodHere = old !== UNPAIRED && old >= passage.from - reach && old < passage.to + reach;
    return !stoodHere || spelling(before, old).toLowerCase() !== spelling(after, at).toLowerCase();
  };
  const standsAt = (start: number): boolean =>
    wanted.every((word, at) => spelling(after, start + at).toLowerCase() === word) &&
    wanted.some((_, at) => isNew(start + at));

  return places(pairing, passage).some((place, side) => {
    const [from, to] =
      side === 0 ? [place - slack, place + size + slack] : [place - size - reach, place + slack];
    for (
      let start = Math.max(0, from);
      start <= Math.min(to, backward.length - wanted.length);
      start++
    ) {
      if (standsAt(start)) return true;
    }
    return false;
  });
}
