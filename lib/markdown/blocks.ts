import type { Annotation } from "@/lib/model/annotation";
import type { Block } from "@/lib/model/document";
import type { SourceRange } from "@/lib/model/placement";
import { bisect } from "./bisect";
import { parsePlan } from "./parse/plan";
import { SourceLines } from "./parse/source-lines";
import { headingLevel, isBlock, isUnmapped, isVerbatim, joinRuns, languageOf } from "./tree";
import { isFrontMatter, isLiteral, runsOf, type Branch, type Run } from "./tree";

export type BlockPosition = Pick<Annotation, "blockId" | "startOffset" | "endOffset">;

export const NO_POSITION: BlockPosition = { blockId: "", startOffset: 0, endOffset: 0 };

export interface BlockIndex {
  blocks: Block[];
  /** The block where a range starts, and the range as offsets into that block's `content`. */
  locate: (range: SourceRange) => BlockPosition;
  /** The line of a source offset, from 1. */
  lineAt: (offset: number) => number;
}

interface Leaf extends SourceRange {
  fields: Pick<Block, "type" | "level" | "language" | "checked">;
  runs: Run[];
}

/** The plan as a flat list. `content` is a block's Markdown without its own marks or its parents'. */
export function parseMarkdownToBlocks(markdown: string): Block[] {
  return indexBlocks(markdown).blocks;
}

export function indexBlocks(markdown: string): BlockIndex {
  const leaves: Leaf[] = [];
  for (const branch of parsePlan(markdown)) {
    if (!isFrontMatter(branch)) collect(branch, 0, false, leaves);
  }
  const lines = new SourceLines(markdown);
  const lineAt = (offset: number): number => lines.lineAt(offset) + 1;

  const blocks = leaves.map(({ fields, runs, start }, index) => ({
    id: `block-${index}`,
    ...fields,
    content: joinRuns(runs),
    order: index + 1,
    startLine: lineAt(start),
  }));

  const runStarts = new Map<Leaf, number[]>();
  const offsetIn = (leaf: Leaf, offset: number): number => {
    if (!runStarts.has(leaf)) {
      let length = 0;
      runStarts.set(leaf, [0, ...leaf.runs.map((run) => (length += run.text.length))]);
    }
    const index = bisect(leaf.runs.length, (n) => leaf.runs[n]!.end > offset);
    const run = leaf.runs[index];
    const within = run && isVerbatim(run) ? Math.max(0, offset - run.start) : 0;
    return runStarts.get(leaf)![index]! + within;
  };

  const locate = ({ start, end }: SourceRange): BlockPosition => {
    const index = bisect(leaves.length, (n) => leaves[n]!.end > start);
    const leaf = leaves[index];
    if (!leaf || end <= leaf.start) return NO_POSITION;
    const blockId = blocks[index]!.id;
    return { blockId, startOffset: offsetIn(leaf, start), endOffset: offsetIn(leaf, end) };
  };
  return { blocks, locate, lineAt };
}

function collect(branch: Branch, listDepth: number, quoted: boolean, leaves: Leaf[]): void {
  const { tag, start, end } = branch;
  const children = (branch.children as Branch[]).filter((child) => !isUnmapped(child));
  const isLeaf = branch.markdown || tag === "table" || !children.every(isBlock);

  if (tag === "li") {
    const [first] = children;
    const text = isLeaf ? branch : first?.tag === "p" ? children.shift() : undefined;
    const fields: Leaf["fields"] = { type: "list-item", level: listDepth };
    if (branch.attributes?.class === "task")
      fields.checked = (first!.children[0] as Branch).attributes?.checked !== undefined;
    leaves.push({ fields, runs: text ? markdownOf(text) : [], start, end: text?.end ?? start });
  } else if (isLeaf || tag === "hr") {
    leaves.push({ fields: fieldsOf(branch, quoted), runs: markdownOf(branch), start, end });
  }
  if (isLeaf) return;
  for (const child of children)
    collect(child, listDepth + Number(tag === "li"), quoted || tag === "blockquote", leaves);
}

/** HTML has no Markdown of its own, so its text stands in. */
function markdownOf(branch: Branch): Run[] {
  return branch.markdown ?? runsOf(branch);
}

function fieldsOf(branch: Branch, quoted: boolean): Leaf["fields"] {
  const level = headingLevel(branch);
  if (level) return { type: "heading", level };
  if (branch.tag === "hr" || branch.tag === "table") return { type: branch.tag };
  if (branch.tag !== "pre" || isLiteral(branch))
    return { type: quoted ? "blockquote" : "paragraph" };
  const language = languageOf(branch.children[0] as Branch);
  return language ? { type: "code", language } : { type: "code" };
}
