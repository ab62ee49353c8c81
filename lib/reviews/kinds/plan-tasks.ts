/** The work on a plan's text that is too slow for the thread that serves live traffic. */
import { isApplied } from "@/lib/anchoring/applied";
import { alignTexts } from "@/lib/anchoring/carry";
import { createQuoteFinder } from "@/lib/anchoring/find-quote";
import { exportDiff } from "@/lib/feedback/export-diff";
import type { PlanNote, Preface } from "@/lib/feedback/note";
import { type BlockPosition, indexBlocks } from "@/lib/markdown/blocks";
import { briefly } from "@/lib/markdown/briefly";
import { quoteOf, visibleText } from "@/lib/markdown/visible-text";
import { formatBytes, LIMITS } from "@/lib/model/limits";
import type { Fate, SourceRange } from "@/lib/model/placement";
import { Problem } from "@/lib/model/problem";
import { type PlanDraft, toGlobalComment } from "../threads/draft";
import type { Carried, PlacedDraft } from "./rules";

export { applyEdits } from "@/lib/markdown/apply-edits";
export { diffSource, renderComparison } from "@/lib/markdown/compare";
export { renderPlan } from "@/lib/markdown/render";

const visibleTextOf = briefly(visibleText);
const quoteFinderOf = briefly(createQuoteFinder);
const blockIndexOf = briefly(indexBlocks);

export function placeInPlan(content: string, drafts: PlanDraft[]): PlacedDraft[] {
  requireRoomForQuotes(content, drafts);
  return drafts.map((draft) => {
    if (draft.type === "GLOBAL_COMMENT") return toGlobalComment(draft);
    const { anchor, originalText, ...rest } = draft;
    const note = { kind: "annotation" as const, ...rest };
    if (anchor) {
      const range = { start: anchor.start, end: anchor.end };
      return { range, originalText: quoteRange(content, range), ...note };
    }
    if (!originalText?.trim())
      throw new Problem("invalid", `A ${draft.type} needs an \`anchor\` or \`originalText\`.`);

    const found = quoteFinderOf(content)(originalText);
    if (!("start" in found)) return { originalText, range: null, ...note };
    const ambiguous = found.state === "ambiguous" || undefined;
    return { originalText, range: { start: found.start, end: found.end }, ambiguous, ...note };
  });
}

/** A few bytes of anchor can ask for a quote of the whole plan, thousands of times. */
function requireRoomForQuotes(content: string, drafts: PlanDraft[]): void {
  let length = 0;
  for (const { anchor } of drafts)
    length += anchor ? content.slice(anchor.start, anchor.end).length : 0;
  if (length <= LIMITS.discussionLength) return;
  const limit = formatBytes(LIMITS.discussionLength);
  throw new Problem("too-large", `These notes quote more than a review's limit of ${limit}.`);
}

function quoteRange(content: string, range: SourceRange): string {
  const { start, end } = range;
  if (start >= end || end > content.length)
    throw new Problem(
      "invalid",
      `The anchor ${start}-${end} is not a passage of the plan, which has ${content.length} characters.`,
    );
  const source = content.slice(start, end);
  if (!source.isWellFormed())
    throw new Problem("invalid", `The anchor ${start}-${end} cuts a character in half.`);
  // An image or a rule has no visible text.
  return quoteOf(visibleTextOf(content), range) || source;
}

export function carryPlanNotes(before: string, after: string, notes: Carried[]): Fate[] {
  const alignment = alignTexts(before, after);
  return notes.map(({ note, range }) => {
    // The room takes any well-formed note, even one that fits no passage of this plan.
    if (note.kind !== "annotation" || !("start" in range) || range.end > before.length)
      return { placement: { state: "unplaced" } };

    const placement = alignment.carry(range);
    const fate: Fate = { placement };
    if (placement.state === "edited")
      fate.currentText = inProportion(quoteOf(visibleTextOf(after), placement), note.originalText);
    if (isApplied(alignment, { type: note.type, text: note.text, range })) fate.applied = true;
    return fate;
  });
}

/** The room limits the size of quotes but not of ranges, so what a range covers needs its own. */
function inProportion(text: string, quote: string): string {
  const longest = 2 * quote.length + 2_000;
  return text.length <= longest ? text : `${text.slice(0, longest).toWellFormed()}…`;
}

export type Location = BlockPosition & Pick<PlanNote, "position">;

export function locateRanges(content: string, ranges: SourceRange[]): Location[] {
  const { locate, lineAt } = blockIndexOf(content);
  return ranges.map(({ start, end }) => ({
    position: { start, firstLine: lineAt(start), lastLine: lineAt(Math.max(start, end - 1)) },
    ...locate({ start, end }),
  }));
}

export function writePlanFeedback(content: string, notes: PlanNote[], preface: Preface): string {
  return exportDiff(blockIndexOf(content).blocks, notes, preface);
}
