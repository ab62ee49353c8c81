import { weightOf } from "./line-likeness";
import type { Row, Side } from "./rows";

/** A line of one side of a file, as it takes part in matching. */
export interface Line {
  row: Row;
  /** The text without the space around it. */
  key: string;
  weight: number;
  /** Infinite for a blank line, which never ends a block. */
  indent: number;
  /** Its neighbours in the file, where the diff shows them. */
  above?: Line;
  below?: Line;
  /** The same line in the other version. */
  twin?: Line;
}

export type Direction = "above" | "below";

export function toLines(rows: Row[], side: Side): Line[] {
  let previous: Line | undefined;
  return rows.map((row) => {
    const key = row.text.trim();
    const line: Line = {
      row,
      key,
      weight: weightOf(key),
      indent: key ? row.text.search(/\S/) : Infinity,
    };
    if (previous?.row[side] === row[side] - 1) {
      previous.below = line;
      line.above = previous;
    }
    return (previous = line);
  });
}

export function* walk(from: Line, direction: Direction, limit = Infinity): Generator<Line> {
  for (let line = from[direction]; line && limit-- > 0; line = line[direction]) yield line;
}

/** Matched, and by more than punctuation. */
export function isLandmark(line: Line): boolean {
  return line.twin !== undefined && line.weight > 0;
}
