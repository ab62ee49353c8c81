/** Does to the tree what a browser would do on screen, so that its text is exactly what is seen. */
import { isBlock, isRun, isUnmapped, sliceRun } from "../tree";
import type { Branch, Run, TreeNode } from "../tree";

const COLLAPSIBLE = /[ \t\n\r\f]{2,}|[\t\n\r\f]/g;

const KEPT_AS_IS = new Set(["pre", "code", "br"]);

export function tidy(root: Branch): Branch[] {
  wrapStrayText(root);
  collapseSpaces(root);
  return root.children as Branch[];
}

export function collapseSpaces(root: Branch): void {
  new SpaceCollapser().visit(root);
}

/** An HTML block can leave text where Markdown has only blocks. */
function wrapStrayText(container: Branch): void {
  const children: TreeNode[] = [];
  let wrapper: Branch | undefined;
  for (const child of container.children) {
    if (!isRun(child) && (isBlock(child) || isUnmapped(child))) {
      if (!child.html && !child.markdown && !isUnmapped(child)) wrapStrayText(child);
      children.push(child);
      wrapper = undefined;
    } else if (wrapper) {
      wrapper.children.push(child);
      wrapper.end = child.end;
    } else if (!isRun(child) || child.text.trim()) {
      wrapper = { tag: "div", children: [child], start: child.start, end: child.end };
      children.push(wrapper);
    }
  }
  container.children = children.slice();
}

/** White space shrinks to one space, and to none at either end of a line, except in code. */
class SpaceCollapser {
  private afterSpace = true;
  /** The siblings that hold the line's last run, while that run ends in a space. */
  private trailing?: { siblings: TreeNode[]; index: number };

  visit(branch: Branch): void {
    const breaksLine = isBlock(branch) || branch.tag === "br";
    if (breaksLine) this.endLine();
    if (isUnmapped(branch) || KEPT_AS_IS.has(branch.tag)) {
      this.afterSpace = false;
      this.trailing = undefined;
      return breaksLine ? this.endLine() : undefined;
    }
    const children: TreeNode[] = [];
    for (const child of branch.children) {
      if (isRun(child)) this.addRun(children, child);
      else {
        this.visit(child);
        children.push(child);
      }
    }
    if (breaksLine) this.endLine();
    // An array that was pushed to keeps room for more, which adds up over a million of them.
    branch.children = this.trailing ? children : children.slice();
  }

  private addRun(siblings: TreeNode[], run: Run): void {
    let cursor = 0;
    COLLAPSIBLE.lastIndex = 0;
    for (let match; (match = COLLAPSIBLE.exec(run.text)); cursor = COLLAPSIBLE.lastIndex) {
      const { text, start, end } = sliceRun(run, cursor, match.index + 1);
      this.push(siblings, { text: `${text.slice(0, -1)} `, start, end });
    }
    this.push(siblings, cursor ? sliceRun(run, cursor) : run);
  }

  private push(siblings: TreeNode[], whole: Run): void {
    const run = this.afterSpace && whole.text[0] === " " ? sliceRun(whole, 1) : whole;
    if (!run.text) return;
    this.afterSpace = run.text.endsWith(" ");
    this.trailing = this.afterSpace ? { siblings, index: siblings.length } : undefined;
    siblings.push(run);
  }

  private endLine(): void {
    if (this.trailing) {
      const { siblings, index } = this.trailing;
      const run = siblings[index] as Run;
      if (run.text.length > 1) siblings[index] = sliceRun(run, 0, run.text.length - 1);
      else siblings.splice(index, 1);
    }
    this.afterSpace = true;
    this.trailing = undefined;
  }
}
