/** GitHub's footnotes: `[^label]` in the text, and a definition that starts with `[^label]:`. */
import type { Env, MarkdownIt, StateBlock, StateInline } from "markdown-it";

const REFERENCE = /\[\^([^\s[\]]{1,100})\]/y;
const DEFINITION = new RegExp(`${REFERENCE.source}:[ \\t]*`, "y");

export class Footnotes {
  readonly defined = new Set<string>();
  private readonly numbers = new Map<string, number>();

  /** Footnotes are numbered in the order that the text first mentions them. */
  numberOf(label: string): number {
    if (!this.numbers.has(label)) this.numbers.set(label, this.numbers.size + 1);
    return this.numbers.get(label)!;
  }
}

export function footnotesOf(env: Env): Footnotes {
  return (env.footnotes ??= new Footnotes()) as Footnotes;
}

export function footnotes(md: MarkdownIt): void {
  md.block.ruler.before("reference", "footnote", definition, { alt: ["paragraph", "reference"] });
  md.inline.ruler.after("link", "footnote", reference);
}

function definition(state: StateBlock, line: number, endLine: number, silent: boolean): boolean {
  const { bMarks, tShift, sCount, blkIndent } = state;
  if (sCount[line]! - blkIndent >= 4) return false;
  DEFINITION.lastIndex = bMarks[line]! + tShift[line]!;
  const match = DEFINITION.exec(state.src);
  if (!match || silent) return match !== null;

  const open = state.push("footnote_open", "div", 1);
  open.info = match[1]!.toLowerCase();
  footnotesOf(state.env).defined.add(open.info);

  // The rest of this line is read as if it were indented like the lines that continue it.
  const saved = [bMarks[line]!, tShift[line]!, sCount[line]!] as const;
  state.blkIndent += 4;
  [bMarks[line], tShift[line], sCount[line]] = [DEFINITION.lastIndex, 0, state.blkIndent];
  state.md.block.tokenize(state, line, endLine);
  [bMarks[line], tShift[line], sCount[line]] = saved;
  state.blkIndent = blkIndent;

  open.map = [line, state.line];
  state.push("footnote_close", "div", -1);
  return true;
}

function reference(state: StateInline, silent: boolean): boolean {
  // While a link looks for the end of its text, this is only a pair of brackets inside it.
  if (silent) return false;
  REFERENCE.lastIndex = state.pos;
  const label = REFERENCE.exec(state.src)?.[1]!.toLowerCase();
  if (!label || REFERENCE.lastIndex > state.posMax) return false;
  if (!footnotesOf(state.env).defined.has(label)) return false;
  state.push("footnote_reference", "sup", 0).info = label;
  state.pos = REFERENCE.lastIndex;
  return true;
}
