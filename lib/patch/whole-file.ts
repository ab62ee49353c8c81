import { isOnSide, type Row, rowsOf, splitLines } from "./rows";
import type { Hunk } from "./types";

/** Every row of a file whose new side reads `content`; null if the hunks say that it does not. */
export function withAllContext(hunks: Hunk[], content: string): Row[] | null {
  const lines = splitLines(content);
  const rows: Row[] = [];
  const next = { old: 1, new: 1 };
  const fillUpTo = (line: number): void => {
    while (next.new < line) {
      rows.push({ mark: " ", text: lines[next.new - 1]!, old: next.old++, new: next.new++ });
    }
  };

  for (const row of rowsOf(hunks)) {
    if (row.new > lines.length + 1) return null;
    fillUpTo(row.new);
    if (row.old !== next.old) return null;
    if (isOnSide(row, "new") && row.text !== lines[next.new++ - 1]) return null;
    if (isOnSide(row, "old")) next.old++;
    rows.push(row);
  }
  fillUpTo(lines.length + 1);
  return rows;
}
