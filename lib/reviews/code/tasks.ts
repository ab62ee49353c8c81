/** The work on a diff's text that runs off the thread that serves live traffic. */
import type { LineRange } from "@/lib/model/code-annotation";
import type { CodeAnnotationEntry } from "@/lib/model/entry";
import type { Fate } from "@/lib/model/placement";
import { alignPatches } from "@/lib/patch/align";
import { type ComparedFile, comparePatches } from "@/lib/patch/compare";
import { clipLongLines, foldOf } from "@/lib/patch/folding";
import { fateOf } from "@/lib/patch/fate";
import { linesOf, type Target } from "@/lib/patch/lines";
import { parsePatch } from "@/lib/patch/parse";
import { summarizeFile } from "@/lib/patch/summary";
import { type Suggestion, suggestionsPatch } from "@/lib/patch/suggestions";
import type { PatchFile } from "@/lib/patch/types";
import { withAllContext } from "@/lib/patch/whole-file";
import { digest } from "../digest";
import type { DiffFile, WholeFile } from "./diff-file";

export { lineAtOffset } from "@/lib/patch/offsets";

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

/** Hunks come as JSON: a few long strings cross between threads much faster than many short ones. */
export function listDiff(content: string, since?: string): { files: DiffFile[]; hunks: string[] } {
  const patch = parsePatch(content);
  const fingerprints = new Map(patch.files.map((file) => [file.path, fingerprintOf(file)]));
  const shown: ComparedFile[] = since ? comparePatches(parsePatch(since), patch) : patch.files;
  shown.sort((a, b) => (a.path < b.path ? -1 : 1));

  return {
    files: shown.map((file) => ({
      ...summarizeFile(file),
      change: file.change,
      modes: modeChange(file),
      fold: foldOf(file),
      remark: file.remark,
      fingerprint: fingerprints.get(file.path) ?? fingerprintOf(file),
    })),
    hunks: shown.map((file) => JSON.stringify(file.hunks.map(clipLongLines))),
  };
}

function modeChange({ oldMode, newMode }: PatchFile): DiffFile["modes"] {
  return oldMode && newMode && oldMode !== newMode ? [oldMode, newMode] : undefined;
}

/** Leaves out line numbers, which a rebase moves without changing what there is to read. */
function fingerprintOf(file: PatchFile): string {
  const change = file.binary ? file.newBlob : file.hunks.map(({ lines }) => lines);
  return digest(JSON.stringify([file.path, file.oldPath, modeChange(file), change])).slice(0, 24);
}

/** Those of the files that agree with the diff's hunks. */
export function matchWholeFiles(
  content: string,
  offered: WholeFile[],
): { fingerprint: string; content: string }[] {
  const byPath = new Map(offered.map((file) => [file.path, file.content]));
  return parsePatch(content).files.flatMap((file) => {
    const text = byPath.get(file.path);
    const agrees = text !== undefined && !file.binary && withAllContext(file.hunks, text);
    return agrees ? { fingerprint: fingerprintOf(file), content: text } : [];
  });
}

export function writeSuggestionsPatch(
  content: string,
  suggestions: Suggestion[],
  wholeFiles: Map<string, string>,
): string {
  return suggestionsPatch(parsePatch(content), suggestions, wholeFiles);
}
