import { LIMITS } from "@/lib/model/limits";
import { Problem } from "@/lib/model/problem";
import { headingLevel, isBlock, isRun, isVerbatim } from "../tree";
import type { Branch, Run, TreeNode } from "../tree";
import { fitsIn, holdsOnlyWhatFits, needsParent, OPTIONAL_END } from "./html-rules";

const NESTING_TAGS = new Set(["blockquote", "li", "div", "em", "strong", "del", "a", "span"]);

interface Frame {
  branch: Branch;
  depth: number;
  inLink: boolean;
  holdsBlock: boolean;
}

/**
 * Nests what Markdown and HTML open and close. Markdown is always balanced. HTML need not be, and
 * a tag that turns out to have no partner, or to be out of place, is kept as text.
 */
export class TreeBuilder {
  private readonly root: Branch = { tag: "", children: [], start: 0, end: 0 };
  private readonly stack: Frame[] = [
    { branch: this.root, depth: 0, inLink: false, holdsBlock: false },
  ];

  private get top(): Frame {
    return this.stack.at(-1)!;
  }

  add(node: TreeNode): void {
    const { top } = this;
    const { children } = top.branch;
    const last = children.at(-1);
    if (last && isRun(node) && isRun(last) && continues(last, node)) {
      children[children.length - 1] = {
        text: last.text + node.text,
        start: last.start,
        end: node.end,
      };
    } else if (last) children.push(node);
    else top.branch.children = [node];
    top.holdsBlock ||= isBlock(node);
  }

  addAll(nodes: readonly TreeNode[]): void {
    for (const node of nodes) this.add(node);
  }

  open(branch: Branch): void {
    const { depth, inLink } = this.top;
    const nests = branch.html !== undefined || NESTING_TAGS.has(branch.tag);
    if (nests && depth >= LIMITS.markdownDepth && !branch.html) throw tooDeep();
    if (inLink && branch.tag === "a") Object.assign(branch, { tag: "span", attributes: undefined });
    this.stack.push({
      branch,
      depth: depth + Number(nests),
      inLink: inLink || branch.tag === "a",
      holdsBlock: false,
    });
  }

  /** Closes the innermost Markdown element, and whatever HTML was left open inside it. */
  close(): Branch {
    this.popTo(this.stack.findLastIndex(({ branch }) => !branch.html) + 1);
    const branch = this.pop();
    while (this.top.branch.html?.close.length) this.pop();
    return branch;
  }

  /** False if the tag cannot stand here. */
  openHtml(branch: Branch): boolean {
    const { tag } = branch;
    if (needsParent(tag) || tag === "p") {
      const parent = this.findHtml(
        (open) => (tag === "p" ? open.tag !== "p" : fitsIn(tag, open.tag)),
        (open) => OPTIONAL_END.has(open.tag),
      );
      if (parent < 0 && tag !== "p") return false;
      if (parent >= 0) this.popTo(parent + 1);
    }
    // Half the depth stays free for the Markdown inside.
    if (this.top.depth >= LIMITS.markdownDepth / 2) return false;
    this.open(branch);
    return true;
  }

  /** False if no such tag is open inside the innermost Markdown element. */
  closeHtml(tag: string, written: Run[]): boolean {
    const index = this.findHtml((open) => open.html?.tag === tag);
    // Formatters indent a `</details>` into the list before it. It then ends when that list does.
    const outer = this.top.branch.tag === "li" && tag === "details" && this.openDetails();
    if (index < 0 && outer) {
      outer.close = written;
      return true;
    }
    const branch = this.stack[index]?.branch;
    if (!branch?.html) return false;
    branch.html.close = written;
    branch.inner = { start: branch.end, end: written[0]!.start };
    branch.end = written.at(-1)!.end;
    this.popTo(index);
    return true;
  }

  finish(): Branch {
    this.popTo(1);
    return this.root;
  }

  private openDetails(): Branch["html"] {
    const isOpen = ({ branch: { html } }: Frame): boolean =>
      html?.tag === "details" && !html.close.length;
    return this.stack.findLast(isOpen)?.branch.html;
  }

  private findHtml(wanted: (open: Branch) => boolean, skip = (_: Branch) => true): number {
    for (let index = this.stack.length - 1; index >= 0; index--) {
      const { branch } = this.stack[index]!;
      if (wanted(branch)) return index;
      if (!branch.html || !skip(branch)) break;
    }
    return -1;
  }

  private popTo(length: number): void {
    while (this.stack.length > length) this.pop();
  }

  private pop(): Branch {
    const { branch, holdsBlock } = this.stack.pop()!;
    branch.end = Math.max(branch.end, branch.children.at(-1)?.end ?? 0);
    // A browser would end a paragraph or heading at the first block inside it.
    if (holdsBlock && (branch.tag === "p" || headingLevel(branch))) branch.tag = "div";
    if (isSound(branch)) this.add(branch);
    else this.addAsText(branch);
    this.top.holdsBlock ||= holdsBlock;
    return branch;
  }

  private addAsText({ html, children }: Branch): void {
    this.addAll(html!.open);
    for (const child of children) {
      if (!isRun(child) && child.html && needsParent(child.tag)) this.addAsText(child);
      else this.add(child);
    }
    this.addAll(html!.close);
  }
}

function continues(run: Run, next: Run): boolean {
  return run.end === next.start && isVerbatim(run) && isVerbatim(next);
}

function isSound(branch: Branch): boolean {
  const { html } = branch;
  if (!html) return true;
  // `<p>` alone in a sentence names the tag; it does not start a paragraph.
  const ended = html.close.length > 0 || (OPTIONAL_END.has(html.tag) && html.tag !== "p");
  return ended && holdsOnlyWhatFits(branch);
}

function tooDeep(): Problem {
  return new Problem(
    "too-large",
    `The text has quotes, lists or marks nested more than ${LIMITS.markdownDepth} deep. Flatten that part and try again.`,
  );
}
