/**
 * Finds the lines of one side of a file again in a later version of the diff. Only the lines in
 * hunks are known. A line is found by its own text where that is unique, else by its neighbours;
 * when in doubt it is not found, as a note on the wrong line is worse than one marked removed.
 */
import { findCloser } from "./find-closer";
import { type Direction, isLandmark, type Line, walk } from "./line";
import { DISTINCTIVE_WEIGHT, isCloser, isDistinctive, likeness, weightOf } from "./line-likeness";

/** How far to look for an edited line from its nearest unchanged neighbour. */
const REACH = 60;
const MIN_LIKENESS = 0.55;

/** `sameBase`: both diffs start from the same file, so their old line numbers agree. */
export function matchLines(
  before: Line[],
  after: Line[],
  sameBase: boolean,
): (line: Line) => Line | undefined {
  const inBase = new Map<number, Line[]>();
  for (const line of sameBase ? after : []) {
    if (inBase.get(line.row.old)?.push(line) === undefined) inBase.set(line.row.old, [line]);
  }
  const sameInBase = (line: Line): Line | undefined =>
    line.row.mark === "+"
      ? undefined
      : inBase.get(line.row.old)?.findLast(({ row, key }) => row.mark !== "+" && key === line.key);

  // Git pairs up braces and blank lines as it likes, so those prove nothing even in the base.
  for (const line of before) if (line.weight > 0) link(line, sameInBase(line));
  linkUniqueRuns(before, after);
  for (const line of before) extend(line, "below");
  for (const line of before.toReversed()) extend(line, "above");

  const findByLikeness = (line: Line): Line | undefined => {
    const nearby = candidatesFor(line);
    const candidates = nearby ?? inBase.get(line.row.old)?.slice(0, REACH * 10) ?? [];
    const best = mostAlike(line, candidates);
    if (best && !isDistinctive(line.key) && !inLikeCompany(line, best)) return undefined;
    const rival = best && mostAlike(best, candidatesFor(best) ?? []);
    if (rival && likeness(rival.key, best.key) > likeness(line.key, best.key)) return undefined;
    return best;
  };

  const find = (line: Line): Line | undefined => {
    if (isCloser(line.key)) return findCloser(line, find, sameInBase(line));
    if (line.twin) return line.twin;
    return line.weight > 0 ? findByLikeness(line) : findBeside(line, find, sameInBase);
  };
  return find;
}

function link(line: Line | undefined, twin: Line | undefined): boolean {
  if (!line || !twin || line.twin || twin.twin || line.key !== twin.key) return false;
  line.twin = twin;
  twin.twin = line;
  return true;
}

/** The `}` above a line may now close another block, so a run never grows upwards through one. */
function extend(line: Line, direction: Direction): void {
  const next = line[direction];
  if (next && (direction === "below" || !isCloser(next.key))) link(next, line.twin?.[direction]);
}

function linkUniqueRuns(before: Line[], after: Line[]): void {
  const theirs = uniqueByKey(after);
  for (const [key, line] of uniqueByKey(before)) {
    const twin = theirs.get(key);
    if (!line || !twin || line.weight === 0) continue;
    const weight = sharedWeight(line, twin, "above") + sharedWeight(line, twin, "below");
    if (weight + line.weight >= DISTINCTIVE_WEIGHT) link(line, twin);
  }
}

function uniqueByKey(lines: Line[]): Map<string, Line | null> {
  const byKey = new Map<string, Line | null>();
  for (const line of lines) if (!line.twin) byKey.set(line.key, byKey.has(line.key) ? null : line);
  return byKey;
}

function sharedWeight(line: Line, twin: Line, direction: Direction): number {
  let weight = 0;
  let other = twin[direction];
  for (const next of walk(line, direction, 8)) {
    if (next.key !== other?.key || isCloser(next.key)) break;
    weight += next.weight;
    other = other[direction];
  }
  return weight;
}

/** The unmatched lines in the same place between matched neighbours; undefined with no neighbour. */
function candidatesFor(line: Line): Line[] | undefined {
  let candidates: Line[] | undefined;
  for (const [out, back] of [
    ["above", "below"],
    ["below", "above"],
  ] as const) {
    const path = [...walk(line, out, REACH)];
    const distance = path.findIndex(isLandmark);
    if (distance < 0) continue;
    const ahead = [...walk(path[distance]!.twin!, back, REACH)];
    const end = ahead.findIndex(isLandmark);
    const gap = end < 0 ? ahead : ahead.slice(0, end);
    // Of equal lines, the one as far from the neighbour as this line is comes first.
    candidates = [
      ...(candidates ?? []),
      ...gap.slice(distance),
      ...gap.slice(0, distance).reverse(),
    ];
  }
  return candidates;
}

function mostAlike(line: Line, candidates: Line[]): Line | undefined {
  let best: Line | undefined;
  let bestScore = MIN_LIKENESS;
  for (const candidate of candidates) {
    const score = candidate.twin ? 0 : likeness(line.key, candidate.key);
    if (score > bestScore) [best, bestScore] = [candidate, score];
  }
  return best;
}

/** A short line such as `return null;` is the same line only beside code that is much the same. */
function inLikeCompany(line: Line, candidate: Line): boolean {
  const neighbour = (from: Line, direction: Direction): string | undefined =>
    [...walk(from, direction, 3)].find(({ key }) => key !== "")?.key;
  const verdicts = (["above", "below"] as const).flatMap((direction) => {
    const [ours, theirs] = [neighbour(line, direction), neighbour(candidate, direction)];
    return ours && weightOf(ours) > 0 ? likeness(ours, theirs ?? "") > MIN_LIKENESS : [];
  });
  return verdicts.length === 0 || verdicts.includes(true);
}

/** A blank line or a lone `{` is found where it still touches a line that was. */
function findBeside(
  line: Line,
  find: (line: Line) => Line | undefined,
  sameInBase: (line: Line) => Line | undefined,
): Line | undefined {
  const { above, below } = line;
  const says = (next?: Line): next is Line => !!next && (isCloser(next.key) || next.weight > 0);
  return [
    says(above) ? find(above)?.below : undefined,
    says(below) ? find(below)?.above : undefined,
    sameInBase(line),
  ].find((candidate) => candidate?.key === line.key);
}
