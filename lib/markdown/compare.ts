import { diffSequences } from "./compare/diff-sequences";
import { markAdded, markRemoved, markWords } from "./compare/mark-changes";
import { pairBlocks } from "./compare/pair-blocks";
import { appearance } from "./compare/words";
import { parsePlan } from "./parse/plan";
import { renderBlocks, type RenderedPlan } from "./render";
import { childBlocks, isRun, type Branch } from "./tree";

export { diffSource } from "./compare/source-diff";

/**
 * The newer plan with what changed since the older one marked in it. Blocks that differ have
 * `data-change`. Its offsets are those of the newer plan, and removed text has none.
 */
export function renderComparison(older: string, newer: string): RenderedPlan {
  return renderBlocks(new Comparison().ofLists(parsePlan(older), parsePlan(newer)), newer);
}

class Comparison {
  private readonly fingerprints = new Map<Branch, string>();
  private readonly ids = new Map<string, string>();

  ofLists(older: readonly Branch[], newer: readonly Branch[]): Branch[] {
    const keys = (blocks: readonly Branch[]): string[] => blocks.map((b) => this.fingerprint(b));
    const parts: Branch[][] = [];
    let cursor = 0;
    for (const { oldFrom, oldTo, newFrom, newTo } of diffSequences(keys(older), keys(newer))) {
      parts.push(newer.slice(cursor, newFrom));
      parts.push(this.ofChange(older.slice(oldFrom, oldTo), newer.slice(newFrom, newTo)));
      cursor = newTo;
    }
    parts.push(newer.slice(cursor));
    return parts.flat();
  }

  /** Between two pairs, what was removed comes before what was added. */
  private ofChange(older: Branch[], newer: Branch[]): Branch[] {
    const pairs = [...pairBlocks(older, newer)].sort((a, b) => a[0] - b[0]);
    const parts: Branch[][] = [];
    let [oldFrom, newFrom] = [0, 0];
    for (const [newIndex, oldIndex] of [...pairs, [newer.length, older.length] as const]) {
      parts.push(older.slice(oldFrom, oldIndex).map(markRemoved));
      parts.push(newer.slice(newFrom, newIndex).map(markAdded));
      if (newer[newIndex]) parts.push([this.ofPair(older[oldIndex]!, newer[newIndex])]);
      [oldFrom, newFrom] = [oldIndex + 1, newIndex + 1];
    }
    return parts.flat();
  }

  private ofPair(older: Branch, newer: Branch): Branch {
    const [before, after] = [childBlocks(older), childBlocks(newer)];
    // A row is compared as one line, since a removed cell would shift the columns after it.
    if (!before || !after || newer.tag === "tr") return markWords(older, newer);
    return { ...newer, children: this.ofLists(before, after) };
  }

  /** Equal for blocks that look the same, however their Markdown is wrapped or numbered. */
  private fingerprint(branch: Branch): string {
    let id = this.fingerprints.get(branch);
    if (id) return id;
    let description = `${appearance(branch)}\0`;
    for (const child of branch.children)
      description += isRun(child) ? child.text : `\0${this.fingerprint(child)}\0`;
    id = this.ids.get(description) ?? `${this.ids.size}`;
    this.ids.set(description, id);
    this.fingerprints.set(branch, id);
    return id;
  }
}
