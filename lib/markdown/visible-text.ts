import type { SourceRange } from "@/lib/model/placement";
import { parsePlan } from "./parse/plan";
import { TextFlow, unitsIn, type VisibleText } from "./text-flow";
import { isRun, isUnmapped, type TreeNode } from "./tree";

export type { VisibleText };

/** A plan's text as a reader sees it, with the source range of every UTF-16 unit. */
export function visibleText(source: string): VisibleText {
  const flow = new TextFlow();
  const visit = (node: TreeNode): void => {
    if (isRun(node)) return flow.add(node);
    if (isUnmapped(node)) return;
    if (!node.bare) flow.enter(node.tag);
    node.children.forEach(visit);
    if (!node.bare) flow.leave(node.tag);
  };
  parsePlan(source).forEach(visit);
  return flow.finish();
}

/** What a reader sees of a range of the source. */
export function quoteOf(visible: VisibleText, range: SourceRange): string {
  return visible.text.slice(...unitsIn(visible, range));
}
