import { describe, expect, it } from "vitest";
import { indexBlocks, NO_POSITION, parseMarkdownToBlocks } from "./blocks";

const SOURCE = `---
title: A
---
# One *two*

Para
graph

- [x] done
  1. inner
     more

     second

> quoted
> twice

\`\`\`ts extra
let a;
\`\`\`

***

| a | b |
|---|---|
| c | d |
`;

describe("parseMarkdownToBlocks", () => {
  const expected = [
    { type: "heading", level: 1, content: "One *two*", startLine: 4 },
    { type: "paragraph", content: "Para\ngraph", startLine: 6 },
    { type: "list-item", level: 0, checked: true, content: "done", startLine: 9 },
    { type: "list-item", level: 1, content: "inner\nmore", startLine: 10 },
    { type: "paragraph", content: "second", startLine: 13 },
    { type: "blockquote", content: "quoted\ntwice", startLine: 15 },
    { type: "code", language: "ts", content: "let a;", startLine: 18 },
    { type: "hr", content: "", startLine: 22 },
    { type: "table", content: "| a | b |\n|---|---|\n| c | d |", startLine: 24 },
  ].map((block, index) => ({ id: `block-${index}`, order: index + 1, ...block }));

  it("lists every kind of block, with its line in the original source", () => {
    expect(parseMarkdownToBlocks(SOURCE)).toEqual(expected);
    expect(parseMarkdownToBlocks(`\uFEFF${SOURCE.replaceAll("\n", "\r\n")}`)).toEqual(expected);
    expect(parseMarkdownToBlocks(" \n")).toEqual([]);
  });

  it("finds the blocks inside HTML", () => {
    const blocks = parseMarkdownToBlocks("<details>\n<summary>a</summary>\n\n## b\n\n</details>");
    expect(blocks.map(({ type, content }) => `${type} ${content}`)).toEqual([
      "paragraph a",
      "heading b",
    ]);
  });
});

describe("locate", () => {
  const { blocks, locate } = indexBlocks(SOURCE);
  const rangeOf = (text) => ({
    start: SOURCE.indexOf(text),
    end: SOURCE.indexOf(text) + text.length,
  });

  it.each([
    ["two", "two"],
    ["ted\n> twi", "ted\ntwi"],
    ["more", "more"],
    ["c | d", "c | d"],
    ["graph\n\n- [x] do", "graph"],
  ])("gives %j as offsets into its first block's content", (text, inBlock) => {
    const { blockId, startOffset, endOffset } = locate(rangeOf(text));
    expect(blocks.find(({ id }) => id === blockId).content.slice(startOffset, endOffset)).toBe(
      inBlock,
    );
  });

  it("has no block for front matter", () => {
    expect(locate(rangeOf("A"))).toEqual(NO_POSITION);
  });
});
