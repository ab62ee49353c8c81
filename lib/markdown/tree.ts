/** What one parse yields: the document as it will be shown, with every character's origin. */
import type { SourceRange } from "@/lib/model/placement";

/**
 * Text and where it came from. When the range is as long as the text, they match unit for unit.
 * Otherwise, as for an entity, each unit stands for the whole range.
 */
export interface Run extends SourceRange {
  text: string;
}

export type Attributes = Record<string, string>;

/** Its range takes in its own marks: the stars of bold text, the bullet of an item. */
export interface Branch extends SourceRange {
  tag: string;
  children: TreeNode[];
  attributes?: Attributes;
  /** What lies between an opening and a closing mark or HTML tag. */
  inner?: SourceRange;
  /** A block's own Markdown, without the marks of the lists and quotes around it. */
  markdown?: Run[];
  /** The opening and closing tags, when it was written as HTML. */
  html?: { tag: string; open: Run[]; close: Run[] };
  /** A paragraph of a tight list, shown without its tag. */
  bare?: boolean;
}

export type TreeNode = Run | Branch;

/** Marks an element whose text is shown but stands for nothing in the source. */
export const UNMAPPED = "data-unmapped";

const BLOCK_TAGS = new Set(
  `blockquote caption dd details div dl dt figcaption figure h1 h2 h3 h4 h5 h6 hr li ol p pre
   summary table tbody td tfoot th thead tr ul`.split(/\s+/),
);

export function isBlockTag(tag: string): boolean {
  return BLOCK_TAGS.has(tag);
}

export function isCellTag(tag: string): boolean {
  return tag === "td" || tag === "th";
}

export function isRun(node: TreeNode): node is Run {
  // Not `in`, which V8 runs many times slower where it meets several shapes.
  return (node as Run).text !== undefined;
}

export function isBlock(node: TreeNode): boolean {
  return !isRun(node) && isBlockTag(node.tag);
}

export function isUnmapped(branch: Branch): boolean {
  return branch.attributes?.[UNMAPPED] !== undefined;
}

export function isVerbatim(run: Run): boolean {
  return run.end - run.start === run.text.length;
}

/** 1 to 6, or 0 for anything but a heading. */
export function headingLevel({ tag }: Branch): number {
  return tag.length === 2 && tag[0] === "h" ? Number(tag[1]) || 0 : 0;
}

export function sliceRun(run: Run, from: number, to = run.text.length): Run {
  const text = run.text.slice(from, to);
  if (!isVerbatim(run)) return { text, start: run.start, end: run.end };
  return { text, start: run.start + from, end: run.start + to };
}

/** An element that the source has no text for, such as an alert's title. */
export function label(tag: string, text: string, at: number, attributes?: Attributes): Branch {
  const children = text ? [{ text, start: at, end: at }] : [];
  return { tag, children, start: at, end: at, attributes: { ...attributes, [UNMAPPED]: "" } };
}

/** The runs that stand for source text, in order. */
export function runsOf(node: TreeNode, runs: Run[] = []): Run[] {
  if (isRun(node)) runs.push(node);
  else if (!isUnmapped(node)) for (const child of node.children) runsOf(child, runs);
  return runs;
}

export function joinRuns(runs: readonly Run[]): string {
  return runs.map((run) => run.text).join("");
}

export function textOf(node: TreeNode): string {
  return joinRuns(runsOf(node));
}

/** The language named on a code fence, given its `code` element. */
export function languageOf(code: Branch): string | undefined {
  return /^language-(.+)/s.exec(code.attributes?.class ?? "")?.[1];
}

export function isFrontMatter(branch: Branch): boolean {
  return branch.attributes?.class === "front-matter";
}

/** An HTML block that is not safe, and so is shown as written. */
export function isLiteral(branch: Branch): boolean {
  return branch.attributes?.class === "literal";
}

/** Its children, if they are all blocks; nothing for a block that holds text of its own. */
export function childBlocks(branch: Branch): Branch[] | undefined {
  const holdsBlocks = branch.children.every(
    (child) => isBlock(child) || (!isRun(child) && isUnmapped(child)),
  );
  return holdsBlocks && branch.children.some(isBlock) ? (branch.children as Branch[]) : undefined;
}
