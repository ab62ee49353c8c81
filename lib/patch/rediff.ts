import { diffArrays } from "diff";
import { isOnSide, type Row, runsOf } from "./rows";

const CONTEXT_LINES = 3;
/** The search costs the square of this. A bigger rewrite is shown as one block. */
const MAX_EDITS = 1000;

/** The rows that turn one stretch of lines into another, numbered from `start`. */
export function diffRows(before: string[], after: string[], start = { old: 1, new: 1 }): Row[] {
  const rows: Row[] = [];
  const next = { old: start.old, new: start.new };
  const emit = (mark: Row["mark"], texts: string[]): void => {
    for (const text of texts) {
      rows.push({ mark, text, ...next });
      if (mark !== "+") next.old++;
      if (mark !== "-") next.new++;
    }
  };

  const changes = diffArrays(before, after, { maxEditLength: MAX_EDITS });
  if (!changes) {
    emit("-", before);
    emit("+", after);
  }
  for (const { added, removed, value } of changes ?? []) {
    emit(added ? "+" : removed ? "-" : " ", value);
  }
  return rows;
}

/** Drops the unchanged lines that are not near a change. */
export function trimContext(rows: Row[]): Row[] {
  return runsOf(rows).flatMap((run) =>
    run.filter((_, index) =>
      run
        .slice(Math.max(0, index - CONTEXT_LINES), index + CONTEXT_LINES + 1)
        .some((row) => row.mark !== " "),
    ),
  );
}

/** The same change in the fewest rows: a line that was removed and put back is no change. */
export function rediff(rows: Row[]): Row[] {
  const minimal = runsOf(rows).flatMap((run) => {
    const before = run.filter((row) => isOnSide(row, "old")).map((row) => row.text);
    const after = run.filter((row) => isOnSide(row, "new")).map((row) => row.text);
    return diffRows(before, after, run[0]);
  });
  return trimContext(minimal);
}
