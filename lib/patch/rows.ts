import type { LineRange } from "@/lib/model/code-annotation";
import type { Hunk } from "./types";

export type Side = LineRange["side"];

/** A line of a hunk, numbered. On the side that lacks it, the number is that of the next line. */
export interface Row {
  mark: " " | "+" | "-";
  /** With its line end, unless the file ends without one. */
  text: string;
  old: number;
  new: number;
}

const NO_NEWLINE = "\\ No newline at end of file";

export function rowsOf(hunks: Hunk[]): Row[] {
  const rows: Row[] = [];
  for (const { oldStart, newStart, lines } of hunks) {
    let oldLine = oldStart;
    let newLine = newStart;
    lines.forEach((line, index) => {
      const mark = line[0];
      if (mark !== " " && mark !== "+" && mark !== "-") return;
      const end = lines[index + 1]?.startsWith("\\") ? "" : "\n";
      rows.push({ mark, text: line.slice(1) + end, old: oldLine, new: newLine });
      if (mark !== "+") oldLine++;
      if (mark !== "-") newLine++;
    });
  }
  return rows;
}

export function isOnSide(row: Row, side: Side): boolean {
  return row.mark !== (side === "old" ? "+" : "-");
}

export function sideOf(hunks: Hunk[], side: Side): Row[] {
  return rowsOf(hunks).filter((row) => isOnSide(row, side));
}

/** Cuts rows wherever lines are missing between two of them. */
export function runsOf(rows: Row[]): Row[][] {
  const runs: Row[][] = [];
  let nextOld = NaN;
  for (const row of rows) {
    if (row.old !== nextOld) runs.push([]);
    runs.at(-1)!.push(row);
    nextOld = row.old + (isOnSide(row, "old") ? 1 : 0);
  }
  return runs;
}

export function toHunks(rows: Row[]): Hunk[] {
  return runsOf(rows).map((run) => ({
    oldStart: run[0]!.old,
    oldLines: run.filter((row) => isOnSide(row, "old")).length,
    newStart: run[0]!.new,
    newLines: run.filter((row) => isOnSide(row, "new")).length,
    lines: run.flatMap(({ mark, text }) =>
      text.endsWith("\n") ? mark + text.slice(0, -1) : [mark + text, NO_NEWLINE],
    ),
  }));
}

/** The rows of the diff that undoes this one. */
export function invertRows(rows: Row[]): Row[] {
  const opposite = { " ": " ", "+": "-", "-": "+" } as const;
  return rows.map((row) => ({ ...row, mark: opposite[row.mark], old: row.new, new: row.old }));
}

/** Each line keeps its line end. */
export function splitLines(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

export function withoutLineEnd(text: string): string {
  return text.replace(/\r?\n$/, "");
}
