import type { SourceRange } from "@/lib/model/placement";

export interface Edit {
  id: string;
  type: "DELETION" | "INSERTION" | "REPLACEMENT";
  /** An insertion goes after its range. */
  range: SourceRange;
  text?: string;
}

/** What an edit takes out, which for an insertion is nothing, and what it puts there. */
export interface Cut extends SourceRange {
  id: string;
  text: string;
}

/** In source order. Two people who ask for the very same change make one cut. */
export function toCuts(edits: readonly Edit[]): Cut[] {
  const cuts = new Map<string, Cut>();
  for (const { id, type, range, text: given = "" } of edits) {
    const start = type === "INSERTION" ? range.end : range.start;
    const text = type === "DELETION" ? "" : given.replace(/\r\n?/g, "\n");
    const key = `${start} ${range.end} ${text}`;
    if (!cuts.has(key)) cuts.set(key, { id, start, end: range.end, text });
  }
  return [...cuts.values()].sort((a, b) => a.start - b.start || a.end - b.end);
}

/**
 * Pairs of edits that cannot both be made: they overlap, or one inserts after a character that
 * the other takes out or inserts after. Every edit in conflict is in a pair; not every pair is listed.
 */
export function findConflicts(cuts: readonly Cut[]): [string, string][] {
  const conflicts: [string, string][] = [];
  let furthest: Cut | undefined;
  for (const cut of cuts) {
    const inserts = cut.start === cut.end;
    if (furthest && cut.start < furthest.end + Number(inserts))
      conflicts.push([furthest.id, cut.id]);
    if (!furthest || cut.end > furthest.end) furthest = cut;
  }
  return conflicts;
}
