import type { SourceRange } from "@/lib/model/placement";
import { bisect } from "../bisect";
import { joinRuns, sliceRun, type Run } from "../tree";

/** A string made of pieces of the source, whose every part can be traced back there. */
export class MappedText {
  readonly text: string;
  private readonly ends: number[];

  constructor(readonly runs: Run[]) {
    this.text = runs.length === 1 ? runs[0]!.text : joinRuns(runs);
    let length = 0;
    this.ends = runs.map((run) => (length += run.text.length));
  }

  slice(from: number, to = this.text.length): Run[] {
    const runs: Run[] = [];
    for (let index = this.runAt(from); from < to; index++) {
      const stop = Math.min(to, this.ends[index]!);
      runs.push(this.part(index, from, stop));
      from = stop;
    }
    return runs;
  }

  /** The source of a part that is not empty. */
  range(from: number, to: number): SourceRange {
    const { start } = this.part(this.runAt(from), from, from + 1);
    return { start, end: this.part(this.runAt(to - 1), to - 1, to).end };
  }

  /** A run that shows `text` in place of a part, such as the character that an entity names. */
  substitute(from: number, to: number, text: string): Run {
    const { start, end } = this.range(from, to);
    return { text, start, end };
  }

  /** A part in which whatever matches `pattern` is shown as `decode` gives it. */
  decode(from: number, to: number, pattern: RegExp, decode: (match: string) => string): Run[] {
    const parts: Run[][] = [];
    let cursor = from;
    for (const { 0: match, index } of this.text.slice(from, to).matchAll(pattern)) {
      const text = decode(match);
      if (text === match) continue;
      parts.push(this.slice(cursor, from + index));
      cursor = from + index + match.length;
      if (text) parts.push([this.substitute(from + index, cursor, text)]);
    }
    parts.push(this.slice(cursor, to));
    return parts.flat();
  }

  private runAt(offset: number): number {
    return bisect(this.ends.length, (index) => this.ends[index]! > offset);
  }

  private part(index: number, from: number, to: number): Run {
    const base = index ? this.ends[index - 1]! : 0;
    return sliceRun(this.runs[index]!, from - base, to - base);
  }
}
