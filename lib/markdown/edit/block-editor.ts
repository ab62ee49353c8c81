import type { SourceRange } from "@/lib/model/placement";
import { bisect } from "../bisect";
import { escapeHtml } from "../parse/tokenizer";
import {
  isBlock,
  isCellTag,
  isLiteral,
  isRun,
  isUnmapped,
  joinRuns,
  runsOf,
  sliceRun,
} from "../tree";
import type { Branch, Run, TreeNode } from "../tree";
import type { Cuts } from "./cuts";
import type { Layout, Splice } from "./layout";
import { isBlank, PieceReader } from "./pieces";
import { removeBlocks, renumber } from "./remove-blocks";
import { longestRun, readAlone, writeInline, type Style } from "./write-inline";

/** A splice of inline Markdown, which is to be read back: it should show `shown`. */
export interface TextSplice extends Splice {
  block: Branch;
  shown: string;
}

/** `emptied` says that nothing is left to see, so the block can go. */
interface Outcome {
  splices: (Splice | TextSplice)[];
  emptied: boolean;
}

/** Turns cuts in visible text into splices of the source. Blocks are shortened or removed, never joined. */
export class BlockEditor {
  constructor(
    private readonly layout: Layout,
    private readonly cuts: Cuts,
    private readonly styleOf: (block: Branch) => Style,
  ) {}

  editAll(blocks: readonly Branch[], parent?: Branch): Outcome {
    const outcomes = blocks.map((block) => this.edit(block, parent));
    const emptied = outcomes.every((outcome) => outcome.emptied);
    // A table cannot do without its header, nor a row without a cell.
    const removable = (block: Branch): boolean =>
      block.tag !== "thead" && parent?.tag !== "thead" && !isCellTag(block.tag);
    const gone = new Set(blocks.filter((block, n) => outcomes[n]!.emptied && removable(block)));
    const splices = [
      outcomes.flatMap((outcome, n) => (gone.has(blocks[n]!) ? [] : outcome.splices)),
      removeBlocks(this.layout, blocks, gone),
      parent?.tag === "ol" && gone.size ? renumber(this.layout, blocks, gone) : [],
    ].flat();
    return { splices, emptied };
  }

  private edit(block: Branch, parent?: Branch): Outcome {
    const isCell = isCellTag(block.tag) && !block.html;
    if (isCell && block.start === block.end) return { splices: [], emptied: true };
    if (!this.cuts.in(block).length) return { splices: [], emptied: false };
    if (!runsOf(block).length) return { splices: [], emptied: this.cuts.cover(block) };
    if (isCell) return this.editCell(block, parent!);
    if (isLiteral(block)) return this.editLiteral(block);
    if (block.tag === "pre" && block.markdown) return this.editCode(block);
    if (block.markdown && block.tag !== "table")
      return this.editParagraph(block, parent?.tag === "li" ? parent : block);
    const children = block.children.filter((child) => isRun(child) || !isUnmapped(child));
    return children.every(isBlock)
      ? this.editAll(children as Branch[], block)
      : this.editHtml(block);
  }

  private editInline(
    block: Branch,
    range: SourceRange,
    written: (range: SourceRange) => string,
  ): TextSplice {
    const pieces = new PieceReader(this.cuts, written).read(block.children, range);
    const { markdown, shown } = pieces.every(isBlank)
      ? { markdown: "", shown: "" }
      : writeInline(pieces, block, this.styleOf(block));
    return { start: range.start, end: range.end, text: markdown, block, shown };
  }

  private editParagraph(block: Branch, item: Branch): Outcome {
    const runs = block.markdown!;
    const range = { start: runs[0]!.start, end: runs.at(-1)!.end };
    const splice = this.editInline(block, range, (part) => textIn(runs, part));
    splice.text = this.layout.continued(splice.text, block.start, item.start);
    return { splices: [splice], emptied: !splice.text };
  }

  private editCell(cell: Branch, row: Branch): Outcome {
    const { source } = this.layout;
    const splice = this.editInline(cell, cell, ({ start, end }) => source.slice(start, end));
    if (splice.text) return { splices: [splice], emptied: false };
    // Without a pipe on its outer side, an empty cell would not count as one.
    const before = cell.start === row.start ? "| " : "";
    const after = source.slice(cell.end, row.end).trim() ? "" : " |";
    return { splices: [{ start: cell.start, end: cell.end, text: before + after }], emptied: true };
  }

  private editCode(block: Branch): Outcome {
    const { layout } = this;
    const runs = block.markdown!;
    const code = this.cuts.applyTo(runs);
    const opening = layout.source.slice(
      block.start,
      layout.lines.end(layout.lines.lineAt(block.start)),
    );
    const fenced = runs[0]!.start > block.start;
    const emptied = !code.trim();
    if (!fenced) {
      const { start } = runs[0]!;
      return { splices: [{ start, end: block.end, text: layout.continued(code, start) }], emptied };
    }
    const [marks] = /^(?:`+|~+)/.exec(opening)!;
    const fence = marks[0]!.repeat(Math.max(marks.length, longestRun(code, marks[0]!) + 1));
    const text = layout.continued(
      `${fence}${opening.slice(marks.length)}\n${code}\n${fence}`,
      block.start,
    );
    return { splices: [{ start: block.start, end: block.end, text }], emptied };
  }

  /** A comment or script keeps its end, without which it would take in the rest of the plan. */
  private editLiteral({ children, start, end }: Branch): Outcome {
    let text = this.cuts.applyTo(children as Run[]);
    const ending =
      joinRuns(children as Run[])
        .match(/-->|\?>|\]\]>|<\/\w+>/g)
        ?.at(-1) ?? ">";
    if (readAlone(text) === undefined) text += ` ${ending}`;
    return {
      splices: [{ start, end, text: this.layout.continued(text, start) }],
      emptied: !text.trim(),
    };
  }

  /** Text in an HTML block is cut where it stands, and the tags stay. */
  private editHtml(block: Branch): Outcome {
    const { source } = this.layout;
    const splices: Splice[] = [];
    let emptied = true;
    const visit = (node: TreeNode): void => {
      if (!isRun(node) && (node.markdown || !node.html) && isBlock(node) && node !== block) {
        const outcome = this.editAll([node]);
        emptied &&= outcome.emptied;
        return outcome.splices.forEach((splice) => splices.push(splice));
      }
      if (!isRun(node)) return isUnmapped(node) ? undefined : node.children.forEach(visit);
      for (const part of this.cuts.split(node)) {
        emptied &&= !("kept" in part ? part.kept.text : part.text).trim();
        if ("kept" in part) continue;
        const start = Math.max(node.start, part.cut.start);
        let end = Math.min(node.end, part.cut.end);
        // A line end takes the next line's quote marks along.
        if (start < end && /[\r\n]/.test(source[end - 1]!))
          while (/[ \t>]/.test(source[end] ?? "")) end++;
        splices.push({ start, end, text: escapeHtml(part.text.replaceAll("\n", " ")) });
      }
    };
    visit(block);
    return { splices, emptied };
  }
}

function textIn(runs: Run[], { start, end }: SourceRange): string {
  const from = bisect(runs.length, (n) => runs[n]!.end > start);
  const to = bisect(runs.length, (n) => runs[n]!.start >= end);
  const within = (run: Run): Run =>
    sliceRun(run, Math.max(0, start - run.start), Math.min(run.text.length, end - run.start));
  return joinRuns(runs.slice(from, to).map(within));
}
