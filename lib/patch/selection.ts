import type { LineRange, SelectedLineRange } from "@/lib/model/code-annotation";
import { textOf } from "./lines";
import { isOnSide, type Row, runsOf } from "./rows";

export interface SelectedLines extends Omit<LineRange, "filePath"> {
  text: string;
}

const SIDES = { deletions: "old", additions: "new" } as const;

/**
 * The lines that a note on a selection is about. A note has one side, so a selection across both
 * means the new lines between its ends, unless all that it covers of the change is deletions.
 * It stops short of lines that are hidden between hunks: a suggestion would replace them unseen.
 */
export function resolveSelection(rows: Row[], range: SelectedLineRange): SelectedLines | null {
  const { endSide = range.side } = range;
  const ends = [rowIndexAt(rows, range.side, range.start), rowIndexAt(rows, endSide, range.end)];
  if (ends.includes(-1)) return null;

  const runs = runsOf(rows.slice(Math.min(...ends), Math.max(...ends) + 1));
  const covered = runs.at(ends[0]! <= ends[1]! ? 0 : -1)!;
  const has = (mark: Row["mark"]): boolean => covered.some((row) => row.mark === mark);
  const side = range.side === endSide ? SIDES[endSide] : has("-") && !has("+") ? "old" : "new";
  const lines = covered.filter((row) => isOnSide(row, side));
  return { side, lineStart: lines[0]![side], lineEnd: lines.at(-1)![side], text: textOf(lines) };
}

export function rowIndexAt(rows: Row[], column: SelectedLineRange["side"], line: number): number {
  const side = SIDES[column];
  return rows.findIndex((row) => row[side] === line && isOnSide(row, side));
}

export function toSelectedRange({ side, lineStart, lineEnd }: LineRange): SelectedLineRange {
  return { start: lineStart, end: lineEnd, side: side === "old" ? "deletions" : "additions" };
}
