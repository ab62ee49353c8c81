import type { SourceRange } from "@/lib/model/placement";
import { lineEndOf, SourceLines } from "../parse/source-lines";

/** Puts `text` in place of a range of the source. */
export interface Splice extends SourceRange {
  text: string;
}

const ITEM = /^(?:[-+*]|\d+[.)]) /;

/** How lines are ended and indented in a source, so that new ones stay in their list or quote. */
export class Layout {
  readonly lines: SourceLines;
  private readonly lineEnd: string;

  constructor(readonly source: string) {
    this.lines = new SourceLines(source, Number(source.startsWith("\uFEFF")));
    this.lineEnd = lineEndOf(source);
  }

  lineStart(offset: number): number {
    return this.lines.start(this.lines.lineAt(offset));
  }

  /**
   * `text` as the lines of a block that starts at `start`. A line that begins an item of its own
   * lines up with `itemStart`, to become that item's sibling.
   */
  continued(text: string, start: number, itemStart = start): string {
    const [first, ...rest] = text.split("\n");
    if (!rest.length) return text;
    const [prefix, itemPrefix] = [this.prefixAt(start), this.prefixAt(itemStart)];
    const indented = rest.map((line) =>
      line ? (ITEM.test(line) ? itemPrefix : prefix) + line : prefix.trimEnd(),
    );
    return [first, ...indented].join(this.lineEnd);
  }

  private prefixAt(offset: number): string {
    return this.source
      .slice(this.lineStart(offset), offset)
      .replace(/\[\^[^\]]+\]:[ \t]*/g, "    ")
      .replace(/>(?=[^\s>]|$)/g, "> ")
      .replace(/[^\t>]/g, " ");
  }
}
