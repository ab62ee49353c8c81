/** Generators of Markdown for property tests. */
import * as fc from "fast-check";

const joined = (parts, separator, maxLength) =>
  fc.array(parts, { minLength: 1, maxLength }).map((list) => list.join(separator));

const word = fc.constantFrom(
  ...[
    "cache",
    "the",
    "retry",
    "queue",
    "snake_case",
    "한글",
    "缓存",
    "😀",
    "(new)",
    "done.",
    "a-b",
  ],
  ...[
    "&amp;",
    "&copy;",
    "\\*",
    "\\|",
    "-",
    "+",
    "#",
    "2.",
    "Array<string>",
    "https://example.com/a",
  ],
);
const words = joined(word, " ", 3).map((text) => `w ${text} z`);

const phrase = fc.oneof(
  { weight: 3, arbitrary: words },
  words.map((text) => `**${text}**`),
  words.map((text) => `_${text}_`),
  words.map((text) => `~~${text}~~`),
  words.map((text) => `**b *${text}* d**`),
  words.map((text) => `[${text}](https://example.com "title")`),
  words.map((text) => `![${text}](https://example.com/a.png)`),
  words.map((text) => `<kbd>${text}</kbd>`),
  fc.constantFrom("`a *b* c`", "`` x`y ``", "[spec]", "<https://example.com>", "x<br>y"),
);
const line = joined(phrase, " ", 3);
const paragraph = fc
  .tuple(
    fc.array(line, { minLength: 1, maxLength: 3 }),
    fc.constantFrom("\n", "\n", "  \n", "\\\n"),
  )
  .map(([lines, separator]) => lines.join(separator));

const row = fc.tuple(line, fc.oneof(line, fc.constant(""))).map(([a, b]) => `| ${a} | ${b} |`);
const indent = (text, first, rest) =>
  text
    .split("\n")
    .map((part, index) => (index === 0 ? first + part : part ? rest + part : rest.trimEnd()))
    .join("\n");

const { block } = fc.letrec((tie) => {
  const blocks = joined(tie("block"), "\n\n", 2);
  const item = fc
    .tuple(paragraph, fc.option(tie("block")))
    .map((parts) => parts.filter(Boolean).join("\n\n"));
  const list = (marker) =>
    fc
      .array(item, { minLength: 1, maxLength: 3 })
      .map((items) =>
        items
          .map((text, n) => indent(text, marker(n), marker(n)[1] === "." ? "   " : "  "))
          .join("\n"),
      );
  return {
    block: fc.oneof(
      { maxDepth: 3, depthIdentifier: "block" },
      paragraph,
      line.map((text) => `## ${text}`),
      fc.constantFrom("```ts\nconst a = `<b>`;\n\n\tcall(a);\n```", "***"),
      fc.tuple(row, joined(row, "\n", 2)).map(([head, body]) => `${head}\n|---|:-:|\n${body}`),
      words.map((text) => `<details>\n<summary>More &amp; more</summary>\n\n${text}\n\n</details>`),
      blocks.map((text) => indent(text, "> ", "> ")),
      paragraph.map((text) => indent(`[!NOTE]\n${text}`, "> ", "> ")),
      list(() => "- "),
      list(() => "* [x] "),
      list((n) => `${n + 1}. `),
    ),
  };
});

/** Well-formed plans with most of the syntax, nested, with either line end. */
export const plans = fc
  .tuple(
    fc.constantFrom("", "", '---\ntitle: "A \\"big\\" plan"\ntags: [one, two]\n---\n'),
    joined(block, "\n\n", 4),
    fc.constantFrom("\n", "\r\n"),
  )
  .map(([head, body, lineEnd]) =>
    `${head}${body}\n\n[spec]: https://example.com/spec\n`.replaceAll("\n", lineEnd),
  );

const SCRAPS = [
  ...[
    "\n",
    "\n",
    "\n\n",
    "\r\n",
    "\r",
    " ",
    "  ",
    "    ",
    "\t",
    "a",
    "bc",
    "한",
    "😀",
    "\u00a0",
    "\uFEFF",
  ],
  ...[
    "*",
    "**",
    "_",
    "~~",
    "~",
    "`",
    "``",
    "```",
    "\\",
    "[",
    "]",
    "](u)",
    "![",
    "[^1]",
    "[^1]: ",
    "[a]: u",
  ],
  ...[
    "> ",
    ">",
    "- ",
    "-",
    "1. ",
    "# ",
    "===",
    "---",
    "|",
    "|-|-|",
    "a|b",
    "\\|",
    "[ ] ",
    "[!TIP]",
    "k: ",
  ],
  ...[
    "&amp;",
    "&#10;",
    "&#13;",
    "&#32;",
    "&NotEqualTilde;",
    "www.a.bc",
    "a@b.cd",
    "<x:y>",
    "<!--",
    "-->",
  ],
  ...[
    "b",
    "a",
    "p",
    "h1",
    "div",
    "pre",
    "code",
    "ul",
    "li",
    "table",
    "tr",
    "td",
    "details",
    "summary",
    "dl",
    "dd",
  ].flatMap((tag) => [`<${tag}>`, `</${tag}>`]),
  ...["<br>", "<hr>", '<img src="//h/x" alt="a &lt; b">', "<script>"],
];

/** Scraps of syntax in any order. */
export const scraps = fc
  .array(fc.constantFrom(...SCRAPS), { maxLength: 40, size: "max" })
  .map((parts) => parts.join(""));
