import { diffArrays } from "diff";
import { bisect } from "../bisect";

/** `oldFrom` up to `oldTo` gave way to `newFrom` up to `newTo`. One side may be empty. */
export interface Change {
  oldFrom: number;
  oldTo: number;
  newFrom: number;
  newTo: number;
}

type Match = [oldIndex: number, newIndex: number];

const MAX_DEPTH = 4;
const MAX_MYERS_EDITS = 100;

/**
 * What differs between two sequences, in about linear time. Items that occur once in each anchor
 * the rest, as in a patience diff; Myers's algorithm, which is quadratic, only fills short gaps.
 */
export function diffSequences(older: readonly string[], newer: readonly string[]): Change[] {
  const changes: Change[] = [];

  const diff = ({ oldFrom, oldTo, newFrom, newTo }: Change, depth: number): void => {
    const both = (): boolean => oldFrom < oldTo && newFrom < newTo;
    for (; both() && older[oldFrom] === newer[newFrom]; oldFrom++) newFrom++;
    for (; both() && older[oldTo - 1] === newer[newTo - 1]; oldTo--) newTo--;
    if (oldFrom === oldTo && newFrom === newTo) return;

    const matches =
      both() && depth < MAX_DEPTH
        ? findMatches(older.slice(oldFrom, oldTo), newer.slice(newFrom, newTo))
        : [];
    if (!matches.length) return void changes.push({ oldFrom, oldTo, newFrom, newTo });
    const gap = { oldFrom, newFrom };
    for (const [oldIndex, newIndex] of matches) {
      diff({ ...gap, oldTo: oldFrom + oldIndex, newTo: newFrom + newIndex }, depth + 1);
      gap.oldFrom = oldFrom + oldIndex + 1;
      gap.newFrom = newFrom + newIndex + 1;
    }
    diff({ ...gap, oldTo, newTo }, depth + 1);
  };

  diff({ oldFrom: 0, oldTo: older.length, newFrom: 0, newTo: newer.length }, 0);
  return changes.map((change, index) =>
    slideDown(change, changes[index + 1]?.oldFrom ?? older.length, older, newer),
  );
}

/** Of "a[. b]." and "a.[ b.]", which say the same, the second is what the writer did. */
function slideDown(
  change: Change,
  limit: number,
  older: readonly string[],
  newer: readonly string[],
): Change {
  const { oldFrom, oldTo, newFrom, newTo } = change;
  if (oldFrom < oldTo && newFrom < newTo) return change;
  let by = 0;
  while (oldTo + by < limit && older[oldFrom + by] === newer[newFrom + by]) by++;
  return { oldFrom: oldFrom + by, oldTo: oldTo + by, newFrom: newFrom + by, newTo: newTo + by };
}

function findMatches(older: string[], newer: string[]): Match[] {
  const inOld = positionsOf(older);
  const inNew = positionsOf(newer);
  const unique: Match[] = [];
  const inTurn: Match[] = [];
  for (const [item, places] of inOld) {
    const others = inNew.get(item) ?? [];
    if (places.length === 1 && others.length === 1) unique.push([places[0]!, others[0]!]);
    for (let n = 0; n < places.length && n < others.length; n++)
      inTurn.push([places[n]!, others[n]!]);
  }
  if (unique.length || !inTurn.length) return longestInOrder(unique);
  return myers(older, newer) ?? longestInOrder(inTurn.sort((a, b) => a[0] - b[0]));
}

function positionsOf(items: string[]): Map<string, number[]> {
  const positions = new Map<string, number[]>();
  items.forEach((item, index) => {
    const known = positions.get(item);
    if (known) known.push(index);
    else positions.set(item, [index]);
  });
  return positions;
}

/** Of matches in the old order, as many as possible that are in the new order too. */
function longestInOrder(matches: Match[]): Match[] {
  const tails: number[] = [];
  const previous = matches.map(([, newIndex], index) => {
    const length = bisect(tails.length, (n) => matches[tails[n]!]![1] > newIndex);
    tails[length] = index;
    return tails[length - 1];
  });
  const chain: Match[] = [];
  for (let at = tails.at(-1); at !== undefined; at = previous[at]) chain.push(matches[at]!);
  return chain.reverse();
}

function myers(older: string[], newer: string[]): Match[] | undefined {
  let [oldIndex, newIndex] = [0, 0];
  return diffArrays(older, newer, { maxEditLength: MAX_MYERS_EDITS })?.flatMap((part) => {
    const [oldStart, newStart] = [oldIndex, newIndex];
    if (!part.added) oldIndex += part.count;
    if (!part.removed) newIndex += part.count;
    if (part.added || part.removed) return [];
    return part.value.map((_, n): Match => [oldStart + n, newStart + n]);
  });
}
