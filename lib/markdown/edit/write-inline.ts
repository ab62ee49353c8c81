/** Writes an edited block's pieces as Markdown, and says what a reader should then see. */
import { parseMarkdown } from "../parse/markdown";
import { isRun, textOf, type Branch } from "../tree";
import { isBlank, type Piece } from "./pieces";

/**
 * How much to trust that the pieces will be read as meant. Each step is uglier and safer: `escaped`
 * escapes whatever in the text could be a mark, and `tagged` also writes the marks as HTML.
 */
export const STYLES = ["plain", "escaped", "tagged"] as const;
export type Style = (typeof STYLES)[number];

export interface Written {
  markdown: string;
  shown: string;
}

/** Stands where text was taken out, until the white space on both sides has been merged. */
const JOINT = "\0";
const EMPHASIS = new Set(["em", "strong", "del"]);

export function writeInline(pieces: Piece[], block: Branch, style: Style): Written {
  const from = pieces.findIndex((piece) => !isBlank(piece));
  const to = pieces.findLastIndex((piece) => !isBlank(piece)) + 1;
  const writer = new InlineWriter(block, style);
  let markdown = writer
    .write(pieces.slice(from, to))
    .replace(/[ \t\n\0]+/g, mergeAtJoint)
    .trim();
  if (style !== "plain")
    markdown = markdown
      .replace(/^[ \t]*([-+=:])/gm, "\\$1")
      .replace(/^[ \t]*(\d+)([.)])/gm, "$1\\$2");
  return { markdown, shown: writer.shown };
}

function mergeAtJoint(space: string): string {
  if (!space.includes(JOINT)) return space;
  if (space.includes("\n")) return space.includes("  \n") ? "  \n" : "\n";
  return space.replaceAll(JOINT, "") && " ";
}

class InlineWriter {
  shown = "";
  private readonly inCell: boolean;

  constructor(
    private readonly block: Branch,
    private readonly style: Style,
  ) {
    this.inCell = !block.markdown;
  }

  write(pieces: Piece[]): string {
    return pieces.map((piece) => this.writePiece(piece)).join("");
  }

  private writePiece(piece: Piece): string {
    switch (piece.kind) {
      case "text":
        this.shown += piece.written;
        return this.style === "plain" ? piece.written : this.escape(piece.written);
      case "atom":
        this.shown += piece.shown;
        return this.style === "tagged" && piece.shown === "\n" ? "<br>" : piece.written;
      case "cut":
        return piece.text ? this.writeNewText(piece.text) : JOINT;
      case "code":
        this.shown += piece.shown;
        if (this.style === "tagged") return `<code>${this.escape(piece.shown)}</code>`;
        return piece.written ?? this.withinCell(codeSpan(piece.shown));
      case "mark":
        return this.writeMark(piece);
    }
  }

  private writeMark({ branch, open, close, fullClose, pieces }: Piece & { kind: "mark" }): string {
    const inner = this.write(pieces);
    if (branch.html) return open + inner + close;
    if (this.style === "tagged" && EMPHASIS.has(branch.tag))
      [open, close] = [`<${branch.tag}>`, `</${branch.tag}>`];
    else if (this.style !== "plain") close = fullClose;
    // Stars do not count with white space on their inner side.
    const start = inner.search(/[^\s\0]|$/);
    let end = inner.length;
    while (end > start && /[\s\0]/.test(inner[end - 1]!)) end--;
    return inner.slice(0, start) + open + inner.slice(start, end) + close + inner.slice(end);
  }

  /** A reviewer's text is Markdown, unless that would spoil what is around it. */
  private writeNewText(given: string): string {
    const isParagraph = this.block.tag === "p";
    const text = isParagraph || this.inCell ? given : given.replace(/[ \t\n]+/g, " ");
    const lead = isParagraph && !this.shown ? "" : "x";
    const read = readAlone(lead + (this.inCell ? text.replaceAll("\n", "<br>") : text));
    const shown = read?.slice(lead.length);
    const hasMarks = shown?.replace(/\s/g, "") !== text.replace(/\s/g, "");
    const literal =
      shown === undefined || this.style === "tagged" || (this.style === "escaped" && !hasMarks);
    this.shown += literal ? text : shown;
    const markdown = literal ? this.escape(text) : this.withinCell(text);
    return this.inCell ? markdown.replaceAll("\n", "<br>") : markdown;
  }

  private withinCell(markdown: string): string {
    return this.inCell ? markdown.replace(/\\?\|/g, "\\|") : markdown;
  }

  private escape(text: string): string {
    const escaped = text.replace(/[\\`*_[\]<>&~|#]|^\(|!$/g, "\\$&");
    // An address would take in the tag or the backslash that follows it.
    return this.style === "tagged" ? escaped.replace(/:(?=\/\/)|(?<=www)\./gi, "\\$&") : escaped;
  }
}

/** What Markdown shows by itself; nothing if it leaves a fence or a comment open. */
export function readAlone(markdown: string): string | undefined {
  if (!/[^\p{L}\p{N} ,]/u.test(markdown)) return markdown;
  const blocks = parseMarkdown(`${markdown}\n\nend`);
  const last = blocks.pop();
  return last?.tag === "p" && last.children.every(isRun)
    ? blocks.map(textOf).join("\n")
    : undefined;
}

export function longestRun(text: string, character: string): number {
  let longest = 0;
  for (const [run] of text.matchAll(new RegExp(`${character}+`, "g")))
    longest = Math.max(longest, run.length);
  return longest;
}

function codeSpan(text: string): string {
  const code = text.replaceAll("\n", " ");
  const fence = "`".repeat(longestRun(code, "`") + 1);
  const padding = /^`|`$|^ .* $/.test(code) ? " " : "";
  return fence + padding + code + padding + fence;
}
