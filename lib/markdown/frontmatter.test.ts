import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { extractFrontmatter } from "./frontmatter";
import { mergeFrontmatter } from "./merge-frontmatter";

describe("extractFrontmatter", () => {
  it.each([
    ["created: 2026-08-01\nn: 010\nok: true", { created: "2026-08-01", n: "010", ok: "true" }],
    [
      'tags: [a, "b, c"]\nmore:\n- d\n- e\nnone: []',
      { tags: ["a", "b, c"], more: ["d", "e"], none: [] },
    ],
    ["# note\na: 'it''s' # why\nb:\n\"c d\": |\n  e\n  f", { a: "it's", b: "", "c d": "e\nf" }],
    [
      "title: Plan: phase 2\nowner: @sam\n제목: 계획",
      { title: "Plan: phase 2", owner: "@sam", 제목: "계획" },
    ],
    ["owner:\n  team: a \n  lead: b", { owner: "team: a\nlead: b" }],
    ["a: &x [b]\nc: *x", { a: ["b"], c: "*x" }],
  ])("reads %j", (yaml, frontmatter) => {
    const source = `---\n${yaml}\n---\n# Plan\n`;
    expect(extractFrontmatter(source)).toEqual({ frontmatter, content: "# Plan\n" });
    expect(extractFrontmatter(`\uFEFF${source.replaceAll("\n", "\r\n")}`).frontmatter).toEqual(
      frontmatter,
    );
  });

  it.each([
    "# Plan",
    "---\nProse\n---\n",
    "---\na: b\n",
    "\n---\na: b\n---\n",
    "---\nProse\na: b\n---\n",
  ])("finds none in %j", (content) => {
    expect(extractFrontmatter(content)).toEqual({ frontmatter: null, content });
  });

  it("takes any key as a field", () => {
    const { frontmatter } = extractFrontmatter("---\n__proto__: [a]\n---");
    expect(Object.entries(frontmatter)).toEqual([["__proto__", ["a"]]]);
  });
});

describe("mergeFrontmatter", () => {
  it("makes front matter where there is none", () => {
    expect(mergeFrontmatter("\uFEFF# Plan\r\n", { tags: ["a"] })).toBe(
      "---\r\ntags:\r\n  - a\r\n---\r\n\r\n# Plan\r\n",
    );
  });

  it("replaces texts, unites lists, and keeps the rest as written", () => {
    const source = "---\nkeep:  'x'  # why\nstatus: draft\n# about tags\ntags: a, b\n---\n# Plan\n";
    expect(mergeFrontmatter(source, { status: "approved", tags: ["b", "c"], author: "Sam" })).toBe(
      "---\nkeep:  'x'  # why\nstatus: approved\n# about tags\ntags:\n  - a\n  - b\n  - c\nauthor: Sam\n---\n# Plan\n",
    );
  });

  it.each(["a: b", "x\n---\nstatus: approved", "#1", "true", "[a]", '"', " a"])(
    "keeps %j as text",
    (author) => {
      const merged = mergeFrontmatter("# Plan", { author });
      expect(extractFrontmatter(merged)).toEqual({ frontmatter: { author }, content: "\n# Plan" });
      expect(parse(merged.slice(0, merged.lastIndexOf("---")))).toEqual({ author });
    },
  );
});
