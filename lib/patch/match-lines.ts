/**
 * Finds the lines of one side of a file again in a later version of the diff. Only the lines in
 * hunks are known. A line is found by its own text where that is unique, else by its neighbours;
 * when in doubt it is not found, as a note on the wrong line is worse than one marked removed.
 */
import { DISTINCTIVE_WEIGHT, isCloser, likeness, weightOf } from "./line-likeness";
import type { Row, Side } from "./rows";

export interface Line {
  row: Row;
  /** The text without the space around it. */
  key: string;
  /** Infinite for a blank line, which never ends a block. */
  indent: number;
  /** Its neighbours in the file, where the diff shows them. */
  above?: Line;
  below?: Line;
  /** The same line in the other version. */
  twin?: Line;
}

type Direction = "above" | "below";

/** How far to look for an edited line from its nearest unchanged neighbour. */
const REACH = 60;
const MIN_LIKENESS = 0.55;

export function toLines(rows: Row[], side: Side): Line[] {
  let previous: Line | undefined;
  return rows.map((row) => {
    const key = row.text.trim();
    const line: Line = { row, key, indent: key ? row.text.search(/\S/) : Infinity };
    if (previous?.row[side] === row[side] - 1) {
      previous.below = line;
      line.above = previous;
    }
    return (previous = line);
  });
}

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
  for (const line of before) if (weightOf(line.key) > 0) link(line, sameInBase(line));
  linkUniqueRuns(before, after);
  for (const line of before) extend(line, "below");
  for (const line of before.toReversed()) extend(line, "above");

  const findByLikeness = (line: Line): Line | undefined => {
    const nearby = candidatesFor(line);
    const candidates = nearby ?? inBase.get(line.row.old)?.slice(0, REACH * 10) ?? [];
    const best = mostAlike(line, candidates);
    const rival = best && mostAlike(best, candidatesFor(best) ?? []);
    if (rival && likeness(rival.key, best.key) > likeness(line.key, best.key)) return undefined;
    return best;
  };

  const find = (line: Line): Line | undefined => {
    if (isCloser(line.key)) return findCloser(line, find, sameInBase(line));
    if (line.twin) return line.twin;
    return weightOf(line.key) > 0 ? findByLikeness(line) : findBeside(line, find, sameInBase);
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
    if (!line || !twin || weightOf(key) === 0) continue;
    const weight = sharedWeight(line, twin, "above") + sharedWeight(line, twin, "below");
    if (weight + weightOf(key) >= DISTINCTIVE_WEIGHT) link(line, twin);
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
    if (next.key !== other?.key) break;
    weight += weightOf(next.key);
    other = other[direction];
  }
  return weight;
}

function* walk(from: Line, direction: Direction, limit = Infinity): Generator<Line> {
  for (let line = from[direction]; line && limit-- > 0; line = line[direction]) yield line;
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

function isLandmark(line: Line): boolean {
  return line.twin !== undefined && weightOf(line.key) > 0;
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

/** A blank line or a lone `{` is found where it still touches a line that was. */
function findBeside(
  line: Line,
  find: (line: Line) => Line | undefined,
  sameInBase: (line: Line) => Line | undefined,
): Line | undefined {
  const { above, below } = line;
  const says = (next?: Line): next is Line =>
    !!next && (isCloser(next.key) || weightOf(next.key) > 0);
  return [
    says(above) ? find(above)?.below : undefined,
    says(below) ? find(below)?.above : undefined,
    sameInBase(line),
  ].find((candidate) => candidate?.key === line.key);
}

/** The lines of the block that a closer ends, upwards; its opening line too, if that is shown. */
function blockOf(closer: Line): { body: Line[]; opener?: Line } {
  const body: Line[] = [];
  for (const line of walk(closer, "above")) {
    // A lone `{` and the `) {` after a long signature say nothing: the line before them does.
    const continues = /^[{)]/.test(line.key) && !isCloser(line.key);
    if (line.indent <= closer.indent && !continues) return { body, opener: line };
    body.push(line);
  }
  return { body };
}

/** A closer follows its block: it is the line that ends the block where that block now is. */
function findCloser(
  closer: Line,
  find: (line: Line) => Line | undefined,
  inBase: Line | undefined,
): Line | undefined {
  const { body, opener } = blockOf(closer);
  const movedOpener = opener && weightOf(opener.key) > 0 ? find(opener) : undefined;
  const witness = body.find(isLandmark);

  if (movedOpener || witness) {
    const from = movedOpener ?? witness!.twin!;
    const indent = closer.indent + from.indent - (movedOpener ? opener! : witness!).indent;
    for (const line of walk(from, "below")) {
      if (line.indent > indent || (/^[{)]/.test(line.key) && !isCloser(line.key))) continue;
      // Its body alone, put into a block that was there before, does not make that block this one.
      const isOther = !movedOpener && blockOf(line).opener?.twin !== undefined && opener;
      return isCloser(line.key) && line.key[0] === closer.key[0] && !isOther ? line : undefined;
    }
  }
  if (opener) return closer.twin;
  // The block starts above the hunk. So must that of any line that could be the same.
  const next = closer.below?.twin?.above;
  return [closer.twin, inBase, next].find(
    (line) => line?.key === closer.key && !blockOf(line).opener,
  );
}
