import { bisect } from "@/lib/markdown/bisect";
import type { CodeAnnotation, LineRange } from "@/lib/model/code-annotation";
import { Problem } from "@/lib/model/problem";
import { type Row, type Side, sideOf, withoutLineEnd } from "./rows";
import type { Patch, PatchFile } from "./types";

/** What a note is about: some lines, or with `scope` their whole file. */
export type Target = LineRange & Pick<CodeAnnotation, "scope">;

/** Thousands of notes can each look for a file, and for lines in it. */
const filesByName = new WeakMap<Patch, Map<string | undefined, PatchFile>>();
const sidesByFile = new WeakMap<PatchFile, Partial<Record<Side, Row[]>>>();

/** A renamed file answers to its old name too. */
export function findFile(patch: Patch, path: string): PatchFile | undefined {
  if (!filesByName.has(patch)) {
    const files = patch.files.toReversed();
    const named = (key: "path" | "oldPath") => files.map((file) => [file[key], file] as const);
    filesByName.set(patch, new Map([...named("oldPath"), ...named("path")]));
  }
  return filesByName.get(patch)!.get(path);
}

/** All that the diff shows of one side of a file. */
export function rowsOn(file: PatchFile, side: Side): Row[] {
  if (!sidesByFile.has(file)) sidesByFile.set(file, {});
  return (sidesByFile.get(file)![side] ??= sideOf(file.hunks, side));
}

/** Where the range's lines start and end among `rowsOn` its side. */
export function spanIn(file: PatchFile, range: LineRange): [from: number, to: number] {
  const rows = rowsOn(file, range.side);
  const after = (line: number): number => bisect(rows.length, (at) => rows[at]![range.side] > line);
  return [after(range.lineStart - 1), after(range.lineEnd)];
}

/** Those of the range's lines that the diff shows. */
export function rowsIn(file: PatchFile, range: LineRange): Row[] {
  return rowsOn(file, range.side).slice(...spanIn(file, range));
}

export function textOf(rows: Row[]): string {
  return rows.map((row) => withoutLineEnd(row.text)).join("\n");
}

/** The text of the lines. Both ends must be in the diff; lines between two hunks are left out. */
export function linesOf(patch: Patch, target: Target): string {
  const { filePath, side, lineStart, lineEnd } = target;
  const file = findFile(patch, filePath);
  if (!file) throw new Problem("invalid", `The diff does not change a file named ${filePath}.`);
  if (target.scope === "file") return "";
  if (lineEnd < lineStart) {
    throw new Problem("invalid", `lineEnd (${lineEnd}) comes before lineStart (${lineStart}).`);
  }

  const rows = rowsIn(file, target);
  const absent = [lineStart, lineEnd].find((line) => !rows.some((row) => row[side] === line));
  if (absent === undefined) return textOf(rows);
  const shown = file.hunks
    .filter((hunk) => hunk[`${side}Lines`] > 0)
    .map((hunk) => `${hunk[`${side}Start`]}-${hunk[`${side}Start`] + hunk[`${side}Lines`] - 1}`);
  const list = shown.slice(0, 10).join(", ") + (shown.length > 10 ? " and more" : "");
  throw new Problem(
    "invalid",
    `Line ${absent} (${side}) of ${filePath} is not in the diff, which shows ${list || "no lines"} on that side.`,
  );
}
