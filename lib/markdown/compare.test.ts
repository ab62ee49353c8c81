import { applyPatch } from "diff";
import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { plans } from "@/test/support/markdown";
import { diffSource, renderComparison } from "./compare";
import { renderPlan } from "./render";

/** The text of a comparison: [-removed-] and {+added+}, with | between blocks. */
const marked = (older, newer) =>
  renderComparison(older, newer)
    .html.replace(/<del class="diff"[^>]*>(.*?)<\/del>/gs, "[-$1-]")
    .replace(/<ins class="diff">(.*?)<\/ins>/gs, "{+$1+}")
    .replace(/<\/?(p|h\d|li|td|th|dd|dt|pre)\b[^>]*>/g, "|")
    .replace(/<[^>]*>/g, "")
    .replace(/\|+/g, "|")
    .slice(1, -1);

describe("renderComparison", () => {
  it.each([
    ["Retry it three times.", "Retry it five times.", "Retry it [-three-]{+five+} times."],
    [
      "Keep the old blue cache here",
      "Keep the new red cache here",
      "Keep the [-old blue-]{+new red+} cache here",
    ],
    ["Try one time.", "Try a time. Stop.", "Try [-one-]{+a+} time.{+ Stop.+}"],
    ["a b c", "a b", "a b[- c-]"],
    ["我们先迁移数据库", "我们再迁移数据库", "我们[-先-]{+再+}迁移数据库"],
    ["작업을 세 번 시도한다", "작업을 다섯 번 시도한다", "작업을 [-세-]{+다섯+} 번 시도한다"],
    ["see [docs](a) now", "see [docs](b) now", "see [-docs-]{+docs+} now"],
    [
      "a\n\nnothing alike\n\nz",
      "a\n\nquite different\n\nz",
      "a|[-nothing alike-]|{+quite different+}|z",
    ],
    [
      "1. one\n2. two step\n",
      "1. zero\n2. one\n3. two steps step\n",
      "{+zero+}|one|two {+steps +}step",
    ],
    ["- a\n  - b c d\n  - gone", "- a\n  - b c e", "a|b c [-d-]{+e+}|[-gone-]"],
    ["|h|i|\n|-|-|\n|a|b|\n|c|d|", "|h|i|\n|-|-|\n|a||\n|c|x|", "h|i|a|[-b-]|c|[-d-]{+x+}"],
    ["|h|i|\n|-|-|\n|a|b|", "|h|\n|-|\n|a|", "h[-i\t-]|a[-b\t-]"],
    ["```\na = 1\nb = 2\n```", "```\na = 1\nb = 3\n```", "a = 1\nb = [-2-]{+3+}"],
    ["---\nk: a b\n---", "---\nk: a c\nn: d\n---", "k|a [-b-]{+c+}|{+n+}|{+d+}"],
  ])("marks %j becoming %j", (older, newer, expected) => {
    expect(marked(older, newer)).toBe(expected);
  });

  it("flags a block whose words are the same", () => {
    for (const [older, newer] of [
      ["- [ ] a", "- [x] a"],
      ["# a", "## a"],
      ["> a", "> [!TIP]\n> a"],
    ])
      expect(renderComparison(older, newer).html).toContain("data-change");
  });

  it("sees no change in how the Markdown is wrapped, marked or numbered", () => {
    const newer = "* a __b__ c\r\n\r\n7) d\r\n";
    expect(renderComparison("- a **b**\n  c\n\n1. d\n", newer)).toEqual(renderPlan(newer));
  });

  it("has the outline of the newer version", async () => {
    await fc.assert(
      fc.property(plans, plans, (older, newer) => {
        expect(renderComparison(older, newer).outline).toEqual(renderPlan(newer).outline);
      }),
      { seed: 2, numRuns: 100 },
    );
  });

  it("pairs every paragraph of a long plan in which all of them changed", () => {
    const plan = (word) =>
      Array.from({ length: 1000 }, (_, n) => `Step s${n} is ${word} t${n}`).join("\n\n");
    expect(marked(plan("slow"), plan("fast"))).toBe(
      plan("[-slow-]{+fast+}").replaceAll("\n\n", "|"),
    );
  });
});

describe("diffSource", () => {
  it("gives a unified diff", () => {
    expect(diffSource("a\nb\n", "a\nc")).toEqual({
      original: "a\nb\n",
      modified: "a\nc",
      diffText:
        "--- a/plan.md\n+++ b/plan.md\n@@ -1,2 +1,2 @@\n a\n-b\n+c\n\\ No newline at end of file\n",
    });
    expect(diffSource("a", "a").diffText).toBe("");
  });

  it("turns the one text into the other", async () => {
    const line = fc.oneof(fc.constantFrom("", "a", "b", "-- c"), fc.nat(200).map(String));
    const text = fc.array(line, { maxLength: 300, size: "max" }).map((lines) => lines.join("\n"));
    await fc.assert(
      fc.property(text, text, text, (shared, older, newer) => {
        const [original, modified] = [older + shared + older, newer + shared + older.slice(9)];
        expect(applyPatch(original, diffSource(original, modified).diffText)).toBe(modified);
      }),
      { seed: 2, numRuns: 100 },
    );
  });

  it("stays small when repeated lines change in many places", () => {
    const lines = (every) =>
      Array.from({ length: 3000 }, (_, n) => (n % 10 ? `${n % 7}\n` : every)).join("");
    expect(diffSource(lines("old\n"), lines("new\n")).diffText.match(/^\+\w/gm)).toHaveLength(300);
  });
});
