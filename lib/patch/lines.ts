import type { CodeAnnotation, LineRange } from "@/lib/model/code-annotation";
import { Problem } from "@/lib/model/problem";
import { type Row, sideOf, withoutLineEnd } from "./rows";
import type { Patch, PatchFile } from "./types";

/** What a note is about: some lines, or with `scope` their whole file. */
export type Target = LineRange & Pick<CodeAnnotation, "scope">;

/** A renamed file answers to its old name too. */
export function findFile(patch: Patch, path: string): PatchFile | undefined {
  return (
    patch.files.find((file) => file.path === path) ??
    patch.files.find((file) => file.oldPath === path)
  );
}

/** Those of the range's lines that the diff shows. */
export function rowsIn(file: PatchFile, { side, lineStart, lineEnd }: LineRange): Row[] {
  const hunks = file.hunks.filter(
    (hunk) =>
      hunk[`${side}Start`] <= lineEnd && hunk[`${side}Start`] + hunk[`${side}Lines`] > lineStart,
  );
  return sideOf(hunks, side).filter((row) => row[side] >= lineStart && row[side] <= lineEnd);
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
