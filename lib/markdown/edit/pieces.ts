/** The inline content of a block once edited, in a form that can be written in more than one way. */
import type { SourceRange } from "@/lib/model/placement";
import { isRun, isUnmapped, isVerbatim, runsOf, textOf, type Branch, type TreeNode } from "../tree";
import type { Cut } from "./conflicts";
import type { Cuts } from "./cuts";

export type Piece =
  /** Text, which may come to look like a mark now that its neighbours have changed. */
  | { kind: "text"; written: string }
  /** An escape, an entity, an autolink, a footnote or a line break: it stays whole. */
  | { kind: "atom"; written: string; shown: string }
  | { kind: "cut"; cut: Cut; text: string }
  | { kind: "code"; written?: string; shown: string }
  | {
      kind: "mark";
      branch: Branch;
      open: string;
      close: string;
      fullClose: string;
      pieces: Piece[];
    };

export class PieceReader {
  constructor(
    private readonly cuts: Cuts,
    /** The Markdown of a range, without the marks of the lists and quotes that it crosses. */
    private readonly written: (range: SourceRange) => string,
  ) {}

  read(nodes: TreeNode[], { start, end }: SourceRange): Piece[] {
    const pieces: Piece[] = [];
    let cursor = start;
    // White space that is not shown stays, unless it lies beside a cut.
    const addGap = (to: number): void => {
      if (cursor < to && !this.cuts.in({ start: cursor - 1, end: to + 1 }).length)
        pieces.push({ kind: "text", written: this.written({ start: cursor, end: to }) });
    };
    for (const node of nodes) {
      if (!isRun(node) && isUnmapped(node)) continue;
      addGap(node.start);
      for (const piece of this.readNode(node)) pieces.push(piece);
      cursor = node.end;
    }
    addGap(end);
    return pieces;
  }

  private readNode(node: TreeNode): Piece[] {
    if (isRun(node)) {
      return this.cuts.split(node).map((part): Piece => {
        if (!("kept" in part)) return { kind: "cut", ...part };
        const written = this.written(part.kept);
        if (isVerbatim(node)) return { kind: "text", written };
        return { kind: "atom", written, shown: part.kept.text };
      });
    }
    const runs = runsOf(node);
    if (!runs.length && this.cuts.cover(node)) return [];
    const touched = runs.some((run) => this.cuts.in(run).length);
    if (node.tag === "code" && !node.html) return this.readCode(node, touched);
    const isAddress = node.tag === "a" && !node.html && !this.written(node).startsWith("[");
    if (isAddress && (touched || !node.inner)) return this.read(node.children, node.inner ?? node);
    if (node.inner && runs.length && !isAddress) return this.readMark(node, node.inner, touched);

    const whole: Piece = { kind: "atom", written: this.written(node), shown: textOf(node) };
    const parts = runs.flatMap((run) => this.cuts.split(run));
    const cuts = parts.flatMap((part): Piece[] =>
      "cut" in part ? [{ kind: "cut", ...part }] : [],
    );
    return runs.length && !parts.some((part) => "kept" in part) ? cuts : [whole, ...cuts];
  }

  private readCode(code: Branch, touched: boolean): Piece[] {
    if (!touched) return [{ kind: "code", written: this.written(code), shown: textOf(code) }];
    const pieces = this.read(code.children, code.inner!);
    const outside = takeOutside(pieces, code);
    const kept = runsOf(code).flatMap((run) => this.cuts.split(run));
    const moved = new Set(outside.map((piece) => piece.kind === "cut" && piece.cut));
    const shown = kept
      .map((part) => ("kept" in part ? part.kept.text : moved.has(part.cut) ? "" : part.text))
      .join("");
    return [shown.trim() ? { kind: "code", shown } : JOINT, ...outside];
  }

  private readMark(branch: Branch, inner: SourceRange, touched: boolean): Piece[] {
    const pieces = this.read(branch.children, inner);
    const outside = takeOutside(pieces, branch);
    if (touched && pieces.every(isBlank)) return [...pieces, ...outside];
    const open = this.written({ start: branch.start, end: inner.start });
    const close = this.written({ start: inner.end, end: branch.end });
    // The text of `[name]` is also what finds its definition, so once it changes the name is added.
    const fullClose = /^\](\[\])?$/.test(close) ? `][${this.written(inner)}]` : close;
    return [
      { kind: "mark", branch, open, close: touched ? fullClose : close, fullClose, pieces },
      ...outside,
    ];
  }
}

const JOINT: Piece = { kind: "cut", cut: { id: "", start: 0, end: 0, text: "" }, text: "" };

/**
 * Takes out the new text that belongs after a mark and not in it: an insertion at its very end, or
 * a replacement for all of it and more.
 */
function takeOutside(pieces: Piece[], mark: Branch): Piece[] {
  const last = pieces.at(-1);
  if (last?.kind !== "cut") return [];
  if (last.cut.start === last.cut.end) return pieces.splice(-1);
  const replacesAll = pieces.every((piece) => piece.kind === "cut" && piece.cut === last.cut);
  return replacesAll && last.cut.end > mark.end ? pieces.splice(0) : [];
}

export function isBlank(piece: Piece): boolean {
  if (piece.kind === "text") return !piece.written.trim();
  if (piece.kind === "atom") return piece.shown === " " || piece.shown === "\n";
  return piece.kind === "cut" && !piece.text.trim();
}
