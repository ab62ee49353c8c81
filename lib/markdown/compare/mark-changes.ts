/** Copies of blocks that show what changed. Removed text is unmapped; all else keeps its offsets. */
import { childBlocks, isBlock, isRun, isUnmapped, label, sliceRun, UNMAPPED } from "../tree";
import type { Branch, Run, TreeNode } from "../tree";
import { diffSequences, type Change } from "./diff-sequences";
import { BOUNDARY, wordsOf } from "./words";

/** `removed` stood where the new text has `from` up to `to`. */
interface WordChange {
  removed: string;
  from: number;
  to: number;
}

const DIFF = { class: "diff" };

function flagged(block: Branch, change: "added" | "removed" | "changed"): Branch {
  return { ...block, bare: false, attributes: { ...block.attributes, "data-change": change } };
}

export function markAdded(block: Branch): Branch {
  return flagged(wrapText(block, "ins"), "added");
}

export function markRemoved(block: Branch): Branch {
  const marked = flagged(wrapText(withoutIds(block), "del"), "removed");
  marked.attributes![UNMAPPED] = "";
  return marked;
}

function wrapText(block: Branch, tag: string): Branch {
  const { children, start, end } = block;
  if (!children.length) return block;
  if (!children.some(isBlock))
    return { ...block, children: [{ tag, children, start, end, attributes: DIFF }] };
  const wrapped = children.map((child) =>
    isBlock(child) ? wrapText(child as Branch, tag) : child,
  );
  return { ...block, children: wrapped };
}

function withoutIds(branch: Branch): Branch {
  const { id, ...attributes } = branch.attributes ?? {};
  const children = branch.children.map((child) => (isRun(child) ? child : withoutIds(child)));
  return { ...branch, attributes, children };
}

export function markWords(older: Branch, newer: Branch): Branch {
  const markIds = new Map<string, number>();
  const [before, after] = [wordsOf(older, markIds), wordsOf(newer, markIds)];
  const offsets = [0];
  for (const word of after.texts) offsets.push(offsets.at(-1)! + word.length);

  // The last boundary ends the block, so a change after it belongs before it.
  const length = offsets.at(-1)! - Number(childBlocks(newer) !== undefined);
  const changes = joinAcrossSpaces(diffSequences(before.keys, after.keys), after.texts).map(
    ({ oldFrom, oldTo, newFrom, newTo }) => ({
      removed: before.texts.slice(oldFrom, oldTo).join(""),
      from: Math.min(offsets[newFrom]!, length),
      to: offsets[newTo]!,
    }),
  );
  return flagged(new WordMarker(changes).mark(newer), "changed");
}

/** "a b" for "x y" reads better as one change than as two. */
function joinAcrossSpaces(changes: Change[], words: string[]): Change[] {
  const joined: Change[] = [];
  for (const change of changes) {
    const last = joined.at(-1);
    if (last && change.newFrom - last.newTo === 1 && words[last.newTo] === " ")
      Object.assign(last, { oldTo: change.oldTo, newTo: change.newTo });
    else joined.push(change);
  }
  return joined;
}

/** Walks a block as `wordsOf` does, and marks the changes as it reaches them. */
class WordMarker {
  private offset = 0;
  private next = 0;
  /** The end of the added text that was reached last. */
  private addedTo = 0;

  constructor(private readonly changes: WordChange[]) {}

  mark(branch: Branch): Branch {
    const children: TreeNode[] = [];
    for (const child of branch.children) {
      if (isRun(child)) this.markRun(child, children);
      else if (isUnmapped(child)) children.push(child);
      else {
        if (!isBlock(child)) this.reach(child.start, children);
        children.push(this.mark(child));
        if (isBlock(child)) this.offset += BOUNDARY.length;
      }
    }
    if (isBlock(branch) && !childBlocks(branch)) this.reach(branch.end, children);
    return { ...branch, children };
  }

  private markRun(run: Run, output: TreeNode[]): void {
    for (let from = 0; from < run.text.length;) {
      this.reach(run.start, output);
      const added = this.offset < this.addedTo;
      const stop = added ? this.addedTo : (this.changes[this.next]?.from ?? Infinity);
      const to = Math.min(run.text.length, from + stop - this.offset);
      const part = sliceRun(run, from, to);
      const last = output.at(-1);
      if (!added) output.push(part);
      else if (last && !isRun(last) && last.attributes === DIFF) last.children.push(part);
      else
        output.push({
          tag: "ins",
          children: [part],
          start: part.start,
          end: part.end,
          attributes: DIFF,
        });
      this.offset += to - from;
      from = to;
    }
  }

  /** Takes up the changes that start here. */
  private reach(at: number, output: TreeNode[]): void {
    for (
      let change;
      (change = this.changes[this.next]) && change.from <= this.offset;
      this.next++
    ) {
      if (change.removed) output.push(label("del", change.removed, at, DIFF));
      this.addedTo = change.to;
    }
  }
}
