/** The work on a diff's text that runs off the thread that serves live traffic. */
import type { LineRange } from "@/lib/model/code-annotation";
import type { CodeAnnotationEntry } from "@/lib/model/entry";
import type { Fate } from "@/lib/model/placement";
import { alignPatches } from "@/lib/patch/align";
import { fateOf } from "@/lib/patch/fate";
import { linesOf, type Target } from "@/lib/patch/lines";
import { parsePatch } from "@/lib/patch/parse";
import { type FileSummary, summarize, titleOf } from "@/lib/patch/summary";

export function describePatch(content: string): { title: string; files: FileSummary[] } {
  const patch = parsePatch(content);
  return { title: titleOf(patch), files: summarize(patch) };
}

export function quoteCodeLines(content: string, targets: Target[]): string[] {
  const patch = parsePatch(content);
  return targets.map((target) => linesOf(patch, target));
}

export function carryCodeNotes(
  oldContent: string,
  newContent: string,
  notes: { range: LineRange; note: CodeAnnotationEntry }[],
): Fate[] {
  const patch = parsePatch(newContent);
  const alignment = alignPatches(parsePatch(oldContent), patch);
  return notes.map(({ range, note }) =>
    fateOf(note, alignment.carry({ ...range, scope: note.scope }), patch),
  );
}
