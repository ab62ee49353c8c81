import { describe, expect, test } from "vitest";
import { createQuoteFinder } from "./find-quote";

/** The plan with the found passage between ⟦ and ⟧, after its state. */
function mark(plan, quote, hints?) {
  const found = createQuoteFinder(plan)(quote, hints);
  if (!("start" in found)) return found.state;
  const { state, start, end } = found;
  return `${state} ${plan.slice(0, start)}⟦${plan.slice(start, end)}⟧${plan.slice(end)}`;
}

const unmarked = (marked) => marked.replace(/[⟦⟧]/g, "");

describe("a quote is found where the selection crossed", () => {
  test.each([
    ["marks", "Use **⟦bold** and `code⟧` here", "bold and code"],
    ["a link", "See ⟦the [table](https://x.test/a_(b)) now⟧.", "the table now"],
    [
      "a link, as Plannotator cuts it",
      "See ⟦the [table](https://x.test/a_(b)) now⟧.",
      "the table) now",
    ],
    ["a link before a bracket", "Go ⟦(see [this](https://x.test))⟧ now", "(see this)"],
    ["a reference link", "Read ⟦the [guide][g] first⟧.\n\n[g]: /g", "the guide first"],
    ["a literal reference link", "Read ⟦the [guide][g] first⟧.\n\n[g]: /g", "the [guide][g] first"],
    ["a link in bold", "**⟦See [it](/u)** today⟧", "See [it](/u) today"],
    ["soft breaks and spaces", "one ⟦two\nthree   four⟧", "two three four"],
    ["CRLF in code", "```js\r\n⟦a();\r\n  b();⟧\r\n```\r\n", "a();\n  b();"],
    ["a BOM", "\uFEFF# ⟦Title⟧\n", "Title"],
    ["numbers and boxes", "1. ⟦one\n2. two\n\n- [x] three⟧", "one\ntwo\nthree"],
    ["a fence, after literal marks", "⟦Run _it_:\n\n```bash\nmake⟧\n```", "Run _it_:\n\n\nmake"],
    ["cells", "| a | ⟦b |\n|:-:|--:|\n| c⟧ | d |", "b\nc"],
    ["cells with literal marks", "| a | ⟦_b_ |\n|:-:|--:|\n| c⟧ | d |", "_b_\nc"],
    ["an escaped pipe", "| k | v |\n|-|-|\n| ⟦mode | fast \\| exact⟧ |", "mode\tfast \\\texact"],
    ["front matter", "---\ntitle: ⟦Cache\nowner: Ana⟧\n---\nText", "Cache\nAna"],
    [
      "front matter and its keys",
      "---\ntitle: ⟦Cache\nowner: Ana⟧\n---\nText",
      "Cache\nowner:\nAna",
    ],
    ["a front matter list", "---\ntags:\n  - ⟦api\n  - db\n---\n# Plan⟧", "api\ndb\nPlan"],
    ["an entity and a link", "⟦A &amp; [b](/c) d⟧", "A &amp; b d"],
    ["a decoded entity", "⟦Caf&eacute; &amp;⟧ bar", "Café &"],
    ["an image", "⟦![a chart](c.png) shows⟧", "!a chart shows"],
    ["stray stars", "so ⟦a * b * c⟧ is", "a b c"],
    ["an emoji at the end", "Now ⟦ship it :rocket:⟧ soon", "ship it 🚀"],
    ["an emoji at the start", "⟦:warning: Careful⟧ here", "⚠️ Careful"],
    ["a literal shortcode", "Now ship it :⟦rocket⟧: soon", "rocket"],
    ["dashes and dots", "⟦Wait --- no -- it's...⟧ fine", "Wait — no – it’s…"],
    ["a dash at the edge", "Go ⟦slowly ---⟧ then", "slowly —"],
    ["bullets with no separator", "- ⟦one\n- [x] two\n\n10. three⟧", "one•[x] two•three"],
    ["a bullet first", "Intro\n\n- ⟦one⟧", "•one"],
    ["raw links with no separator", "1. ⟦a [b](/c)\n2. d⟧", "a [b](/c)•d"],
    [
      "HTML",
      "⟦<details><summary>Why</summary>⟧Because</details>",
      "<details><summary>Why</summary>",
    ],
    ["only punctuation", "```js\nf({\n⟦});⟧\n```", "});"],
    ["Korean", "**⟦캐시(메모리)**는 매일⟧ 비운다", "캐시(메모리)는 매일"],
    ["Chinese over a line break", "先⟦迁移数据，\n再切换⟧流量", "迁移数据，再切换"],
  ])("%s", (_name, marked, quote) => {
    expect(mark(unmarked(marked), quote)).toBe(`exact ${marked}`);
  });
});

test.each([
  ["marks tell two phrases apart", "if a < b or ⟦a > b⟧", "a > b"],
  ["spaces tell two phrases apart", "no test of the ⟦note⟧", "note"],
  ["a decomposed quote", "먼저 ⟦캐시⟧를 비운다", "캐시".normalize("NFD")],
  ["a decomposed plan", "Un ⟦café⟧ noir".normalize("NFD"), "café"],
  ["a link's target is not text", "[x](/cache) and the ⟦cache⟧", "cache"],
])("%s", (_name, marked, quote) => {
  expect(mark(unmarked(marked), quote)).toBe(`exact ${marked}`);
});

test.each(["", " \n", "missing words", "C++", "a b", "•"])("%j is unplaced", (quote) => {
  expect(mark("# A table in C", quote)).toBe("unplaced");
});

describe("the likeliest of several", () => {
  const plan = "## Reads\n\nAdd tests.\n\n## Writes\n\nAdd tests.\n\n## Deletes\n\nAdd tests.";
  const startFor = (hints) => createQuoteFinder(plan)("Add tests", hints).start;

  test("is a whole word", () => {
    expect(mark("latest test, last test", "test")).toBe("ambiguous latest ⟦test⟧, last test");
  });
  test("is in the section that the comment names", () => {
    expect(startFor({ comment: "Deletes need a fuzz test" })).toBe(plan.lastIndexOf("Add"));
  });
  test("comes after the previous note", () => {
    expect(startFor({ after: plan.indexOf("Writes") })).toBe(plan.indexOf("Add", 20));
  });
  test("is not one that its author has already marked", () => {
    expect(startFor({ taken: new Set([plan.indexOf("Add")]) })).toBe(plan.indexOf("Add", 20));
  });
});

test("a text that only repeats itself is searched within bounds", () => {
  const find = createQuoteFinder("ab ".repeat(100_000));
  expect(find("ab ".repeat(5_000)).state).toBe("ambiguous");
  for (let length = 1; length < 200; length++) {
    expect(find(`${"ab ".repeat(length)}ba`).state).toBe("unplaced");
  }
});
