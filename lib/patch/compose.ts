import type { Row } from "./rows";

/**
 * The one diff that has the effect of `first` and then `second`, without the file itself.
 * Null if they disagree about a line of the text between them.
 */
export function composeRows(first: Row[], second: Row[]): Row[] | null {
  const rows: Row[] = [];
  // Both lists are walked by line number in the middle text; the shifts lead to the outer two.
  let oldShift = 0;
  let newShift = 0;
  for (let i = 0, j = 0; i < first.length || j < second.length;) {
    const line = Math.min(first[i]?.new ?? Infinity, second[j]?.old ?? Infinity);
    const a = first[i]?.new === line ? first[i] : undefined;
    const b = second[j]?.old === line ? second[j] : undefined;
    const at = { old: line + oldShift, new: line + newShift };

    if (a?.mark === "-") {
      rows.push({ ...a, ...at });
      oldShift++;
      i++;
    } else if (b?.mark === "+") {
      rows.push({ ...b, ...at });
      newShift++;
      j++;
    } else {
      if (a && b && a.text !== b.text) return null;
      const added = a?.mark === "+";
      const deleted = b?.mark === "-";
      if (!added || !deleted) {
        rows.push({ mark: added ? "+" : deleted ? "-" : " ", text: (a ?? b)!.text, ...at });
      }
      if (added) oldShift--;
      if (deleted) newShift--;
      if (a) i++;
      if (b) j++;
    }
  }
  return rows;
}

/** By halves, so that a file touched by every commit of a long series is not walked once each. */
export function composeAll(steps: Row[][]): Row[] | null {
  if (steps.length === 1) return steps[0]!;
  const half = steps.length >> 1;
  const first = composeAll(steps.slice(0, half));
  const second = composeAll(steps.slice(half));
  return first && second && composeRows(first, second);
}
