import { anchorId } from "./parse/links";
import { headingLevel, isBlock, isUnmapped, runsOf, textOf } from "./tree";
import type { Branch, TreeNode } from "./tree";

export interface OutlineEntry {
  /** The id of the heading's element. */
  id: string;
  level: number;
  text: string;
  /** The source offset of its first visible character. */
  start: number;
}

/** Headings get the slugs that GitHub gives them, so a plan's own `#links` work. */
export function outlineOf(blocks: readonly Branch[]): Map<Branch, OutlineEntry> {
  const outline = new Map<Branch, OutlineEntry>();
  const uses = new Map<string, number>();

  const uniqueSlug = (text: string): string => {
    const base = text
      .toLowerCase()
      .replace(/[^\p{L}\p{M}\p{N} _-]/gu, "")
      .replaceAll(" ", "-");
    let slug = base;
    while (uses.has(slug)) {
      uses.set(base, uses.get(base)! + 1);
      slug = `${base}-${uses.get(base)}`;
    }
    uses.set(slug, 0);
    return slug;
  };

  const visit = (node: TreeNode): void => {
    const branch = node as Branch;
    if (!isBlock(node) || isUnmapped(branch)) return;
    const level = headingLevel(branch);
    if (!level) return branch.children.forEach(visit);
    const text = textOf(branch).replaceAll("\n", " ").trim();
    if (!text) return;
    const id = branch.attributes?.id ?? anchorId(uniqueSlug(text));
    outline.set(branch, { id, level, text, start: runsOf(branch)[0]!.start });
  };

  blocks.forEach(visit);
  return outline;
}
