import { diffSequences } from "@/lib/markdown/compare/diff-sequences";
import { isOnSide, type Row, runsOf } from "./rows";

const CONTEXT_LINES = 3;

/** The rows that turn one stretch of lines into another, numbered from `start`. */
function diffRows(before: string[], after: string[], start: Row): Row[] {
  const rows: Row[] = [];
  const next = { old: start.old, new: start.new };
  const emit = (mark: Row["mark"], texts: string[]): void => {
    for (const text of texts) {
      rows.push({ mark, text, ...next });
      if (mark !== "+") next.old++;
      if (mark !== "-") next.new++;
    }
  };

  let done = 0;
  for (const { oldFrom, oldTo, newFrom, newTo } of diffSequences(before, after)) {
    emit(" ", before.slice(done, oldFrom));
    emit("-", before.slice(oldFrom, oldTo));
    emit("+", after.slice(newFrom, newTo));
    done = oldTo;
  }
  emit(" ", before.slice(done));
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

/** The same change in fewer rows: a line that was removed and put back is no change. */
export function rediff(rows: Row[]): Row[] {
  const minimal = runsOf(rows).flatMap((run) => {
    const before = run.filter((row) => isOnSide(row, "old")).map((row) => row.text);
    const after = run.filter((row) => isOnSide(row, "new")).map((row) => row.text);
    return diffRows(before, after, run[0]!);
  });
  return trimContext(minimal);
}
