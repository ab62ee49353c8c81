import { label, type Attributes, type Branch, type Run } from "../tree";
import { footnotesOf } from "./footnotes";
import { addInline, footnoteId, type ParseContext } from "./inline";
import { MappedText } from "./mapped-text";
import type { PlacedToken } from "./positions";
import { addHtmlBlock } from "./raw-html";
import { SourceLines } from "./source-lines";
import { splitCells, type Cell } from "./table-cells";
import { tidy } from "./tidy";
import { tokenizeBlocks, unescapeAll } from "./tokenizer";
import { TreeBuilder } from "./tree-builder";

const TASK = /^\[([ xX])\](?:[ \t\n]+|$)/;
const ALERT = /^\[!(note|tip|important|warning|caution)\][ \t]*(?:\n|$)/i;

/** The blocks of the Markdown that starts at `from`. Throws a `Problem` if it nests too deep. */
export function parseMarkdown(source: string, { from = 0, keepLineBreaks = false } = {}): Branch[] {
  const context = { builder: new TreeBuilder(), env: {}, keepLineBreaks };
  const tokens = tokenizeBlocks(source.slice(from), context.env);
  new BlockReader(context, new SourceLines(source, from)).read(tokens);
  return tidy(context.builder.finish());
}

class BlockReader {
  private readonly builder: TreeBuilder;
  /** The item, quote or table opened last. */
  private container?: Branch;
  /** The cells left in the current row, last first. */
  private cells: Cell[] = [];

  constructor(
    private readonly context: ParseContext,
    private readonly lines: SourceLines,
  ) {
    this.builder = context.builder;
  }

  /** Uses the tokens up as it goes, so that they and the tree are not both whole in memory. */
  read(tokens: PlacedToken[]): void {
    tokens.reverse();
    for (let token, previous; (token = tokens.pop()); previous = token) {
      if (tokens.at(-1)?.type === "inline") {
        const [inline] = [tokens.pop()!, tokens.pop()];
        if (token.type === "paragraph_open") this.addParagraph(token, inline, previous);
        else if (token.type === "heading_open") this.addHeading(token, inline);
        else this.addCell(token);
      } else if (token.nesting === 1) this.openContainer(token);
      else if (token.nesting === -1) this.builder.close();
      else this.addLeaf(token);
    }
  }

  private branchFor(token: PlacedToken, attributes?: Attributes): Branch {
    const [first, next] = token.map!;
    const start = this.lines.start(first) + token.start;
    // A container's lines include the blank ones after it, so its children set its end.
    const isContainer = token.nesting === 1 && token.tag !== "p" && token.type !== "heading_open";
    const end = this.lines.end(isContainer ? first : next - 1);
    return { tag: token.tag, children: [], start, end, attributes };
  }

  private addText(block: Branch, markdown: Run[], before?: Branch): void {
    block.markdown = markdown;
    this.builder.open(block);
    if (before) this.builder.add(before);
    addInline(this.context, new MappedText(markdown));
    this.builder.close();
  }

  private addParagraph(open: PlacedToken, { content }: PlacedToken, previous?: PlacedToken): void {
    const block = this.branchFor(open);
    if (open.hidden) block.bare = true;
    const runs = this.lines.trace(content, open.map![0], { trimmed: true });
    const task = previous?.type === "list_item_open" && TASK.exec(content);
    const alert = previous?.type === "blockquote_open" && ALERT.exec(content);
    const marker = task || alert;
    if (!marker) return this.addText(block, runs);

    const rest = new MappedText(runs).slice(marker[0].length);
    if (task) {
      this.container!.attributes = { class: "task" };
      return this.addText(block, rest, checkbox(task[1] !== " ", block.start));
    }
    const kind = marker[1]!.toLowerCase();
    this.container!.attributes = { class: `alert alert-${kind}` };
    const title = kind[0]!.toUpperCase() + kind.slice(1);
    this.builder.add(label("p", title, block.start, { class: "alert-title" }));
    if (rest[0]) this.addText({ ...block, start: rest[0].start }, rest);
  }

  private addHeading(open: PlacedToken, { content }: PlacedToken): void {
    const block = this.branchFor(open);
    if (open.markup[0] !== "#")
      return this.addText(block, this.lines.trace(content, open.map![0], { trimmed: true }));
    const start = this.lines.source.indexOf(content, block.start + open.markup.length);
    this.addText(block, content ? [this.lines.run(start, start + content.length)] : []);
  }

  private addCell(open: PlacedToken): void {
    const rowEnd = this.container!.markdown!.at(-1)!.end;
    const { start = rowEnd, end = rowEnd, content } = this.cells.pop() ?? {};
    const align = open.attrGet("style")?.toString().replace("text-align:", "");
    const attributes = align ? { align } : undefined;
    this.builder.open({ tag: open.tag, children: [], start, end, attributes });
    if (content) addInline(this.context, content);
    this.builder.close();
  }

  private openContainer(token: PlacedToken): void {
    const branch = this.branchFor(token);
    this.builder.open(branch);
    if (token.tag === "tr") this.startRow(branch, token.map![0]);
    else if (token.tag === "thead") branch.end = this.lines.end(token.map![0] + 1);
    else if (token.tag === "tbody") branch.start = this.lines.start(token.map![0]);
    else this.container = branch;

    // A wide table scrolls, which a keyboard can do only once it has the focus.
    if (token.tag === "table") branch.attributes = { tabindex: "0" };
    if (token.tag === "ol" && token.attrs)
      branch.attributes = { start: `${token.attrGet("start")}` };
    if (token.type === "footnote_open") {
      const number = footnotesOf(this.context.env).numberOf(token.info);
      branch.attributes = { class: "footnote", id: footnoteId(number), role: "doc-footnote" };
      this.builder.add(label("span", `${number}`, branch.start, { class: "footnote-number" }));
    }
  }

  private startRow({ start, end }: Branch, line: number): void {
    const { lines } = this;
    const row = lines.run(start, end);
    this.cells = splitCells(row).reverse();
    const markdown = (this.container!.markdown ??= []);
    if (markdown.length) return void markdown.push(lines.lineBreak(line - 1), row);
    const rule = lines.run(lines.start(line + 1), lines.end(line + 1));
    const ruleStart = rule.start + rule.text.search(/[|:-]/);
    markdown.push(row, lines.lineBreak(line), lines.run(ruleStart, rule.end));
  }

  private addLeaf(token: PlacedToken): void {
    if (token.type === "reference_definition") return;
    const block = this.branchFor(token);
    if (token.type === "hr") return this.builder.add(block);
    const firstLine = token.map![0] + Number(token.type === "fence");
    const runs = this.lines.trace(token.content.replace(/\n$/, ""), firstLine);
    if (token.type === "html_block") return addHtmlBlock(this.builder, new MappedText(runs));

    const language = unescapeAll(token.info).trim().split(/\s/, 1)[0];
    const attributes = language ? { class: `language-${language}` } : undefined;
    const code = { ...block, children: runs, attributes };
    this.builder.add({ ...block, tag: "pre", children: [code], markdown: runs });
  }
}

function checkbox(checked: boolean, at: number): Branch {
  const attributes = { type: "checkbox", disabled: "", "aria-label": checked ? "Done" : "To do" };
  return label("input", "", at, checked ? { ...attributes, checked: "" } : attributes);
}
