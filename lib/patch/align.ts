import { inOrder } from "@/lib/anchoring/in-order";
import { UNPAIRED } from "@/lib/anchoring/pairing";
import { bisect } from "@/lib/markdown/bisect";
import type { LineRange } from "@/lib/model/code-annotation";
import type { CodePlacement } from "@/lib/model/placement";
import { type Line, toLines } from "./line";
import { DISTINCTIVE_WEIGHT } from "./line-likeness";
import { findFile, rowsIn, rowsOn, spanIn, type Target, textOf } from "./lines";
import { matchLines } from "./match-lines";
import { addedLines, mostVoted, ownersOfLines, pairFiles } from "./pair-files";
import { type Side, sideOf } from "./rows";
import { sameHunks, sharesBase } from "./same-base";
import type { Patch, PatchFile } from "./types";

export interface PatchAlignment {
  carry(target: Target): CodePlacement;
}

/** One side of a file, and a way to find its lines in a file of the later version. */
interface Matching {
  lines: Line[];
  find: (line: Line) => Line | undefined;
  /** The most lines that can be said to have stayed in order. */
  stayed: Line[];
  /** The file's diff has not changed. */
  identical: boolean;
  sameBase: boolean;
}

const REMOVED = { state: "removed" } as const;
/** Found lines further apart than this, beyond their old distance, have gone separate ways. */
const MAX_SPREAD = 40;
/** Lines on each side of a note that help to tell which file its code has moved to. */
const SURROUNDINGS = 3;

/** Carries notes to a later version of a diff. Files are matched on first use, and once. */
export function alignPatches(before: Patch, after: Patch): PatchAlignment {
  const pairs = pairFiles(before, after);
  const matchings = new Map<string, Matching>();
  let newOwners: Map<string, PatchFile | null> | undefined;

  function matching(file: PatchFile, other: PatchFile, side: Side): Matching {
    const key = [file.path, other.path, side].join("\0");
    return matchings.getOrInsertComputed(key, () => matchFiles(file, other, side));
  }

  /** The file that newly holds the code at and around the range. */
  function destination(file: PatchFile, range: LineRange): PatchFile | undefined {
    if (!newOwners) {
      newOwners = ownersOfLines(after.files);
      for (const [earlier, later] of pairs) {
        for (const line of addedLines(earlier)) {
          if (newOwners.get(line) === later) newOwners.delete(line);
        }
      }
    }
    const lineStart = range.lineStart - SURROUNDINGS;
    const around = rowsIn(file, { ...range, lineStart, lineEnd: range.lineEnd + SURROUNDINGS });
    const keys = around.map((row) => row.text.trim());
    // One shared line, an import say, is no sign that code has moved.
    const [other, votes] = mostVoted(keys, newOwners);
    return votes > 1 ? other : undefined;
  }

  return {
    carry({ scope, filePath, side, lineStart, lineEnd }) {
      const range = { filePath, side, lineStart, lineEnd };
      const file = findFile(before, filePath);
      if (!file) return { state: "unplaced" };
      const paired = pairs.get(file);
      if (scope === "file") return paired ? inPlace(file, paired, range) : REMOVED;

      const follow = (other: PatchFile | undefined): CodePlacement | undefined =>
        other && carryLines(file, other, range, matching(file, other, side));
      return (
        follow(paired) ?? (side === "new" ? follow(destination(file, range)) : null) ?? REMOVED
      );
    },
  };
}

function matchFiles(file: PatchFile, other: PatchFile, side: Side): Matching {
  const identical = sameHunks(file, other);
  const sameBase = sharesBase(file, other);
  const lines = toLines(rowsOn(file, side), side);
  const later = toLines(rowsOn(other, side), side);
  if (side === "old" && sameBase) {
    const byNumber = new Map(later.map((line) => [line.row.old, line]));
    return { lines, find: (line) => byNumber.get(line.row.old), stayed: [], identical, sameBase };
  }
  const find = matchLines(lines, later, sameBase);
  const marks = inOrder(Int32Array.from(lines, ({ twin }) => twin?.row[side] ?? UNPAIRED));
  return { lines, find, stayed: lines.filter((_, at) => marks[at]), identical, sameBase };
}

function inPlace(file: PatchFile, other: PatchFile, range: LineRange): CodePlacement {
  return { ...range, filePath: other.path, state: file.path === other.path ? "kept" : "moved" };
}

function carryLines(
  file: PatchFile,
  other: PatchFile,
  range: LineRange,
  { lines, find, stayed, identical, sameBase }: Matching,
): CodePlacement | undefined {
  if (identical) return inPlace(file, other, range);
  const { side } = range;
  const own = lines.slice(...spanIn(file, range));
  if (own.length === 0) return sameBase ? carryContext(file, other, range) : undefined;

  const found = heaviestGroup(own, find, side);
  const first = found[0];
  if (!first) return undefined;
  const carried = {
    filePath: other.path,
    side,
    lineStart: first.to.row[side],
    lineEnd: found.at(-1)!.to.row[side],
  };
  if (textOf(rowsIn(other, carried)) !== textOf(own.map(({ row }) => row))) {
    return { state: "edited", ...carried };
  }
  const moved = file.path !== other.path || isOutOfOrder(first, stayed, side);
  return { state: moved ? "moved" : "kept", ...carried };
}

interface Step {
  from: Line;
  to: Line;
}

/** Of the lines that were found, the stretch that stayed together and says the most. */
function heaviestGroup(own: Line[], find: Matching["find"], side: Side): Step[] {
  const groups: Step[][] = [];
  for (const from of own) {
    const to = find(from);
    if (!to) continue;
    const last = groups.at(-1)?.at(-1);
    const advance = last ? to.row[side] - last.to.row[side] : 0;
    const continues =
      last && advance > 0 && advance <= from.row[side] - last.from.row[side] + MAX_SPREAD;
    if (continues) groups.at(-1)!.push({ from, to });
    else groups.push([{ from, to }]);
  }

  const weigh = (group: Step[]): number => totalWeight(group.map(({ from }) => from));
  const best = groups.sort((a, b) => weigh(b) - weigh(a))[0] ?? [];
  // A brace or a blank line is not what is left of a note on real code.
  const needed = Math.min(DISTINCTIVE_WEIGHT, totalWeight(own) / 4);
  return weigh(best) >= needed ? best : [];
}

function totalWeight(lines: Line[]): number {
  return lines.reduce((sum, { weight }) => sum + weight, 0);
}

/** Whether the line is no longer between the lines that stayed above and below it. */
function isOutOfOrder({ from, to }: Step, stayed: Line[], side: Side): boolean {
  const at = bisect(stayed.length, (index) => stayed[index]!.row[side] >= from.row[side]);
  const [above = -Infinity, below = Infinity] = [at - 1, at].map(
    (index) => stayed[index]?.twin!.row[side],
  );
  return to.row[side] < above || to.row[side] > below;
}

/** A note on expanded context is in no hunk, so it is followed by counting lines from the base. */
function carryContext(
  file: PatchFile,
  other: PatchFile,
  range: LineRange,
): CodePlacement | undefined {
  if (range.side === "old") return inPlace(file, other, range);
  const [lineStart, lineEnd] = [range.lineStart, range.lineEnd].map((line) =>
    acrossDiff(other, "old", acrossDiff(file, "new", line)!),
  );
  if (!lineStart || !lineEnd) return undefined;
  const carried = { ...range, filePath: other.path, lineStart, lineEnd };
  const touched =
    lineEnd - lineStart !== range.lineEnd - range.lineStart ||
    rowsIn(other, carried).some(({ mark }) => mark === "+");
  return touched ? { state: "edited", ...carried } : inPlace(file, other, carried);
}

/** A line's number on the other side; undefined if it is on one side only. */
function acrossDiff(file: PatchFile, from: Side, line: number): number | undefined {
  const to = from === "old" ? "new" : "old";
  const hunk = file.hunks.findLast((candidate) => candidate[`${from}Start`] <= line);
  if (!hunk) return line;
  const past = line - (hunk[`${from}Start`] + hunk[`${from}Lines`]);
  if (past >= 0) return hunk[`${to}Start`] + hunk[`${to}Lines`] + past;
  return sideOf([hunk], from).find((row) => row[from] === line && row.mark === " ")?.[to];
}
