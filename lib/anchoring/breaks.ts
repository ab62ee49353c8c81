/** How strongly a word is set off from the one before. A heading is `section + 6 - its depth`. */
export const BREAK = {
  none: 0,
  sentence: 1,
  subItem: 2,
  item: 3,
  paragraph: 4,
  section: 5,
  edge: 11,
};

const LINE_OPENING = /([ \t>]*)(?:(#{1,6})\s|([-*+]\s|\d{1,9}[.)]\s|\|)|(```|~~~)|(\r?\n|$))?/y;

/** Just enough of Markdown's block structure to tell which lines belong together. */
export class LineReader {
  contentStart = 0;
  inHeading = false;
  private nextLine: number;
  private strongest = 0;
  private inCode = false;
  private afterBlock = false;

  constructor(private readonly text: string) {
    this.nextLine = text.startsWith("\uFEFF") ? 1 : 0;
  }

  readTo(offset: number): void {
    while (this.nextLine <= offset) {
      LINE_OPENING.lastIndex = this.nextLine;
      const [, indent, heading, item, fence, blank] = LINE_OPENING.exec(this.text)!;
      this.contentStart = item ? LINE_OPENING.lastIndex : this.nextLine;
      this.nextLine = this.text.indexOf("\n", this.nextLine) + 1 || Infinity;
      if (blank !== undefined) this.afterBlock = true;
      else
        this.strongest = Math.max(this.strongest, this.breakBefore(indent!, heading, item, fence));
    }
  }

  takeBreak(): number {
    const { strongest } = this;
    this.strongest = 0;
    return strongest;
  }

  private breakBefore(indent: string, heading?: string, item?: string, fence?: string): number {
    const { afterBlock, inCode } = this;
    if (fence) this.inCode = !inCode;
    this.afterBlock = Boolean(fence ?? heading);
    this.inHeading = Boolean(heading) && !inCode;
    // Code hangs on the text that introduces it, and a blank line within it parts its steps.
    if (inCode || fence) return afterBlock && !fence ? BREAK.item : BREAK.subItem;
    if (heading) return BREAK.section + 6 - heading.length;
    if (!item && !afterBlock) return BREAK.none;
    if (indent.startsWith("  ") || indent.startsWith("\t")) return BREAK.subItem;
    return item ? BREAK.item : BREAK.paragraph;
  }
}
