import { bisect } from "../bisect";
import type { Run } from "../tree";

/** The kind of line end that a text uses. */
export function lineEndOf(text: string): string {
  return /\r\n?|\n/.exec(text)?.[0] ?? "\n";
}

/** The lines of a text from some offset on, whatever ends them. */
export class SourceLines {
  private readonly starts: number[] = [];
  private readonly ends: number[] = [];

  constructor(
    readonly source: string,
    from = 0,
  ) {
    const lineEnd = /\r\n?|\n/g;
    lineEnd.lastIndex = from;
    this.starts.push(from);
    for (let match; (match = lineEnd.exec(source));) {
      this.ends.push(match.index);
      this.starts.push(lineEnd.lastIndex);
    }
    this.ends.push(source.length);
  }

  /** From 0. */
  lineAt(offset: number): number {
    return bisect(this.starts.length, (line) => this.starts[line]! > offset) - 1;
  }

  start(line: number): number {
    return this.starts[line] ?? this.source.length;
  }

  /** Before the line's end of line. */
  end(line: number): number {
    return this.ends[line] ?? this.source.length;
  }

  /** Before the spaces that close the line. */
  trimmedEnd(line: number): number {
    let end = this.end(line);
    while (end > this.start(line) && " \t".includes(this.source[end - 1]!)) end--;
    return end;
  }

  run(start: number, end: number): Run {
    return { text: this.source.slice(start, end), start, end };
  }

  lineBreak(line: number): Run {
    return { text: "\n", start: this.end(line), end: this.start(line + 1) };
  }

  /**
   * Traces a block's content, which the tokenizer gives with no offsets. Each of its lines is the
   * tail of a source line: only the marks of lists and quotes, and indentation, were cut.
   */
  trace(content: string, firstLine: number, { trimmed = false } = {}): Run[] {
    const runs: Run[] = [];
    const tails = content.split("\n");
    tails.forEach((tail, index) => {
      const line = firstLine + index;
      const last = index === tails.length - 1;
      const end = last && trimmed ? this.trimmedEnd(line) : this.end(line);
      const spaces = this.spacesFromTab(tail, end);
      const start = end - tail.length + spaces;
      if (spaces) runs.push({ text: tail.slice(0, spaces), start: start - 1, end: start });
      if (start < end) runs.push({ text: tail.slice(spaces), start, end });
      if (!last) runs.push(this.lineBreak(line));
    });
    return runs.slice();
  }

  /** Indentation can end inside a tab, and what is left of that tab becomes up to three spaces. */
  private spacesFromTab(tail: string, end: number): number {
    for (let count = 3; count > 0; count--) {
      if (tail[count - 1] === " " && this.source[end - tail.length + count - 1] === "\t")
        return count;
    }
    return 0;
  }
}
