/** Groups blocks so that a browser lays out, and maps, only the part of a plan that is in view. */
import { splitLongBlock } from "./split-long-block";
import { headingLevel, isBlock, isCellTag, isRun, type Branch, type TreeNode } from "./tree";

const CHUNK_LINES = 50;
const LINE_LENGTH = 76;

export interface Chunk {
  blocks: Branch[];
  /** Its likely height, in lines of text. */
  lines: number;
}

export function toChunks(blocks: readonly Branch[]): Chunk[] {
  const chunks: Chunk[] = [];
  for (const block of blocks.flatMap(splitLongBlock)) {
    const chunk = chunks.at(-1);
    const lines = estimateLines(block) + 0.6;
    // A heading stays with what follows it, since the space between them depends on both.
    const full = chunk && chunk.lines + lines > CHUNK_LINES && !headingLevel(chunk.blocks.at(-1)!);
    if (!chunk || full || chunk.lines > 4 * CHUNK_LINES) chunks.push({ blocks: [block], lines });
    else {
      chunk.blocks.push(block);
      chunk.lines += lines;
    }
  }
  return chunks;
}

function lengthOf(node: TreeNode): number {
  return isRun(node) ? node.text.length : sum(node.children, lengthOf);
}

function lineBreaksIn(node: TreeNode): number {
  return isRun(node) ? (node.text.match(/\n/g)?.length ?? 0) : sum(node.children, lineBreaksIn);
}

function sum(nodes: TreeNode[], measure: (node: TreeNode) => number): number {
  return nodes.reduce((total, node) => total + measure(node), 0);
}

function estimateLines(node: TreeNode): number {
  if (isRun(node)) return node.text.length / LINE_LENGTH;
  if (node.tag === "pre") return 0.8 * lineBreaksIn(node) + 1.9;
  if (node.tag === "details" && node.attributes?.open === undefined) return 1.7;
  if (headingLevel(node)) return 2.2;
  if (node.children.some((child) => isBlock(child) && !isCellTag((child as Branch).tag)))
    return sum(node.children, estimateLines);
  return Math.max(1, Math.ceil(lengthOf(node) / LINE_LENGTH)) + (node.tag === "tr" ? 0.5 : 0.1);
}
