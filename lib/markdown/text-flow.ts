/** Turns runs and element boundaries into visible text. The server and the browser share it. */
import type { SourceRange } from "@/lib/model/placement";
import { bisect } from "./bisect";
import { isBlockTag, isCellTag, isVerbatim, type Run } from "./tree";

/**
 * Unit `i` of `text` comes from the source between `starts[i]` and `ends[i]`. Both never decrease.
 * The `\n` between blocks and the `\t` between cells have empty ranges; no other unit has.
 */
export interface VisibleText {
  text: string;
  starts: Int32Array;
  ends: Int32Array;
}

export class TextFlow {
  /** The units so far. */
  length = 0;
  private readonly runs: Run[] = [];
  private separator = "";

  enter(tag: string): void {
    if (isBlockTag(tag) && !isCellTag(tag)) this.separator = "\n";
  }

  leave(tag: string): void {
    if (!isCellTag(tag)) this.enter(tag);
    else if (this.separator !== "\n") this.separator += "\t";
  }

  add(run: Run): void {
    const at = this.runs.at(-1)?.end;
    if (this.separator && at !== undefined) this.push({ text: this.separator, start: at, end: at });
    this.separator = "";
    this.push(run);
  }

  finish(): VisibleText {
    const starts = new Int32Array(this.length);
    const ends = new Int32Array(this.length);
    let unit = 0;
    for (const run of this.runs) {
      const { text, start, end } = run;
      const verbatim = isVerbatim(run);
      for (let i = 0, { length } = text; i < length; i++, unit++) {
        starts[unit] = verbatim ? start + i : start;
        ends[unit] = verbatim ? start + i + 1 : end;
      }
    }
    return { text: this.runs.map((run) => run.text).join(""), starts, ends };
  }

  private push(run: Run): void {
    this.runs.push(run);
    this.length += run.text.length;
  }
}

/** The units that a source range touches, without separators at either end. */
export function unitsIn(visible: VisibleText, range: SourceRange): [from: number, to: number] {
  const { starts, ends } = visible;
  const from = bisect(ends.length, (unit) => ends[unit]! > range.start);
  if (range.end <= range.start) return [from, from];
  let to = bisect(starts.length, (unit) => starts[unit]! >= range.end);
  while (to > from && starts[to - 1] === ends[to - 1]) to--;
  return [from, Math.max(from, to)];
}
