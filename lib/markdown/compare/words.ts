import { isBlock, isRun, isUnmapped, type Branch, type TreeNode } from "../tree";

/** Chinese and Japanese have no spaces, so each of their characters counts as a word. */
const IDEOGRAPH = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}`;
const WORD = new RegExp(
  String.raw`[[\p{L}\p{N}\p{M}_]--[${IDEOGRAPH}]]+| +|[\s\S](?:[\p{M}\p{Emoji_Modifier}]|\u200d\S){0,16}`,
  "gv",
);

/** What follows each cell, or other block inside a block, when its text is read as one line. */
export const BOUNDARY = "\t";

export function splitWords(text: string): string[] {
  return text.match(WORD) ?? [];
}

/** What can be seen of an element apart from its text. A list's first number follows its items. */
export function appearance({ tag, attributes }: Branch): string {
  if (!attributes) return tag;
  const { id, start, ...shown } = attributes;
  return tag + JSON.stringify(shown);
}

export interface Words {
  texts: string[];
  /** Each word with the marks around it, so that a new link target is a change. */
  keys: string[];
}

/** The words of a block. `markIds` keeps keys short, and must be the same for both versions. */
export function wordsOf(block: Branch, markIds: Map<string, number>): Words {
  const words: Words = { texts: [], keys: [] };
  const add = (text: string, marks: number): void => {
    for (const word of splitWords(text)) {
      words.texts.push(word);
      words.keys.push(marks ? `${marks} ${word}` : word);
    }
  };
  const visit = (nodes: TreeNode[], marks: number): void => {
    let text = "";
    for (const node of nodes) {
      if (isRun(node)) text += node.text;
      else if (!isUnmapped(node)) {
        add(text, marks);
        text = "";
        visit(node.children, isBlock(node) || block.tag === "pre" ? marks : within(marks, node));
        if (isBlock(node)) add(BOUNDARY, 0);
      }
    }
    add(text, marks);
  };
  const within = (outer: number, mark: Branch): number => {
    const name = `${outer} ${appearance(mark)}`;
    return markIds.getOrInsert(name, markIds.size + 1);
  };
  visit(block.children, 0);
  return words;
}
