import { Problem } from "@/lib/model/problem";
import { BlockEditor, type TextSplice } from "./edit/block-editor";
import { findConflicts, toCuts, type Edit } from "./edit/conflicts";
import { Cuts } from "./edit/cuts";
import { editFrontMatter } from "./edit/front-matter";
import { Layout, type Splice } from "./edit/layout";
import { STYLES } from "./edit/write-inline";
import { parsePlan } from "./parse/plan";
import { unitsIn, type VisibleText } from "./text-flow";
import { isFrontMatter, type Branch } from "./tree";
import { quoteOf, visibleText } from "./visible-text";

export type { Edit };

export type EditResult = { content: string } | { conflicts: [string, string][] };

/**
 * Makes reviewers' edits to a plan's visible text, and keeps its Markdown well formed. Each edited
 * block is read back, and written again in a safer style if it does not show what it should.
 */
export function applyEdits(source: string, edits: readonly Edit[]): EditResult {
  const visible = visibleText(source);
  const list = toCuts(edits.map((edit) => onVisibleText(edit, visible)));
  const conflicts = findConflicts(list);
  if (conflicts.length) return { conflicts };

  const [layout, cuts] = [new Layout(source), new Cuts(list)];
  const blocks = parsePlan(source);
  const hasCard = blocks[0] !== undefined && isFrontMatter(blocks[0]);
  const inCard = hasCard ? editFrontMatter(layout, cuts) : [];
  const failures = new Map<Branch, number>();
  const editor = new BlockEditor(layout, cuts, (block) => STYLES[failures.get(block) ?? 0]!);

  for (let attempt = 1; ; attempt++) {
    const { splices } = editor.editAll(blocks.slice(Number(hasCard)));
    const { content, written } = splice(source, [...inCard, ...splices]);
    const misread = attempt < STYLES.length ? findMisread(content, written) : [];
    if (!misread.length) return { content };
    for (const { block } of misread) failures.set(block, (failures.get(block) ?? 0) + 1);
  }
}

/** A range from the API may start or end among the marks. */
function onVisibleText(edit: Edit, visible: VisibleText): Edit {
  const [from, to] = unitsIn(visible, edit.range);
  if (from === to)
    throw new Problem("invalid", "One of the edits covers no visible text, so it cannot be made.");
  return { ...edit, range: { start: visible.starts[from]!, end: visible.ends[to - 1]! } };
}

/** `written` has the text splices, with their ranges in the new content. */
function splice(
  source: string,
  splices: (Splice | TextSplice)[],
): { content: string; written: TextSplice[] } {
  const written: TextSplice[] = [];
  let content = "";
  let cursor = 0;
  for (const each of splices.sort((a, b) => a.start - b.start || a.end - b.end)) {
    content += source.slice(cursor, each.start);
    if ("shown" in each)
      written.push({ ...each, start: content.length, end: content.length + each.text.length });
    content += each.text;
    cursor = Math.max(cursor, each.end);
  }
  return { content: content + source.slice(cursor), written };
}

function findMisread(content: string, written: TextSplice[]): TextSplice[] {
  if (!written.length) return [];
  const visible = visibleText(content);
  // Digits are no marks, and footnotes are numbered anew when one goes.
  const gist = (text: string): string => text.replace(/[\s\d]/g, "");
  return written.filter((each) => gist(quoteOf(visible, each)) !== gist(each.shown));
}
