/** Texts of about `size` characters that make some Markdown parser, diff or highlighter quadratic. */
const fill = (size: number, unit: string) => unit.repeat(Math.ceil(size / unit.length));

function counted(size: number, part: (n: number) => string) {
  let text = "";
  for (let n = 0; text.length < size; n++) text += part(n);
  return text;
}

const REPEATED = [
  ...[
    "[",
    "[a](",
    "[a](<b",
    "![[]()",
    "[ (](",
    "[a][",
    "[^a",
    "*a_ ",
    "_a ",
    "a* ",
    "**a*",
    "*",
    "~~a ",
    "`a``",
  ],
  ...[
    "<",
    "<a ",
    '<a b="',
    "<b>",
    "</b>",
    "a <!--",
    "<div>\n",
    "&",
    "&amp;",
    "\\",
    "a  \n",
    " ",
    "\n",
    "a\n",
    "\ta\n",
  ],
  ...[
    "www.a_",
    "http://a.b/)",
    "a@",
    "a@b.",
    "# a\n",
    "- a\n",
    "- [ ] a\n",
    "> a\nb\n",
    "> # a\nb\n",
    "[a]: b\n",
    "a\n\n",
    "|",
  ],
];

export const HOSTILE: Record<string, (size: number) => string> = {
  ...Object.fromEntries(
    REPEATED.map((unit) => [JSON.stringify(unit), (size: number) => `x\n\n${fill(size, unit)}x`]),
  ),
  "spaces in a line": (size) => `a${fill(size, " ")}b`,
  "spaces in a tag": (size) => `<div${fill(size, " ")}!`,
  "brackets after a link": (size) => `http://a.b/${fill(size, ")")}`,
  "runs of backticks": (size) => counted(size, (n) => `e${"`".repeat(n + 1)}`),
  "a long definition, used often": (size) =>
    `[a]: /${fill(size / 2, "x")}\n\n${fill(size / 2, "[a] ")}`,
  footnotes: (size) => counted(size, (n) => `[^${n}]: see[^${n + 1}]\n`),
  "a long table": (size) =>
    `|a|b|c|\n|-|-|-|\n${counted(size, (n) => `|${n}|some text|**more**|\n`)}`,
  "a wide table": (size) =>
    `${fill(size / 3, "|a")}\n${fill(size / 3, "|-")}\n${fill(size / 3, "a\n")}`,
  "deep lists": (size) => counted(size, (n) => `${"  ".repeat(n % 99)}- item ${n}\n`),
  "deep lists on one line": (size) => fill(size, `${"- ".repeat(99)}a\n`),
  "lazy lines in deep quotes": (size) => `${">".repeat(99)} a\n${fill(size, "b\n")}`,
  "blank lines in deep lists": (size) => `${"- ".repeat(99)}a${fill(size, "\n")}b`,
  "deep HTML": (size) => fill(size, `${"<div>".repeat(60)}a${"</div>".repeat(60)}`),
  "HTML left open": (size) => `${fill(200, "<div>")}${fill(size, "<i>a</i>")}`,
  "front matter": (size) => `---\nk: ${fill(Math.min(size, 60_000), "[")}\n---\n`,
  "front matter keys": (size) => `---\n${counted(Math.min(size, 60_000), (n) => `${n}: a\n`)}---\n`,
  "one long code block": (size) => `\`\`\`ts\n${counted(size, (n) => `const a${n} = 1;\n`)}`,
  "code that is slow to colour": (size) =>
    fill(size, `\`\`\`cpp\n${fill(19_000, `${fill(900, "a ")}\n`)}\`\`\`\n`),
};
