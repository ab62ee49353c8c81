import { expect, test } from "vitest";
import { exportCodeFeedback } from "./code";

const note = (filePath, lineStart, lineEnd, rest) => ({
  id: "n",
  type: "comment",
  side: "new",
  author: "Ana",
  createdAt: 0,
  filePath,
  lineStart,
  lineEnd,
  ...rest,
});

test("lists open notes by file and line", () => {
  const feedback = exportCodeFeedback([
    note("src/b.ts", 30, 30, { type: "concern", side: "old", text: "Why?\n# Really" }),
    note("src/b.ts", 10, 12, {
      type: "suggestion",
      originalText: "old();",
      suggestedCode: "```\nnew();",
    }),
    note("src/a.ts", 1, 1, {
      scope: "file",
      text: "Split it.",
      replies: [{ author: "Bo", text: "Yes." }],
    }),
    note("src/c.ts", 1, 1, { text: "Done.", resolved: true }),
    { id: "g", type: "GLOBAL_COMMENT", text: "Needs tests.", author: "Bo" },
  ]);
  expect(feedback).toMatch(/^# Code Review Feedback\n/);
  expect(feedback.slice(feedback.indexOf("## The")).split("\n\n")).toEqual([
    "## The whole change",
    "Comment from Bo:",
    "> Needs tests.",
    "## src/a.ts",
    "### The whole file",
    "Comment from Ana.",
    "> Split it.",
    "Reply from Bo:",
    "> Yes.",
    "## src/b.ts",
    "### Lines 10-12 (new)",
    "Suggestion from Ana.",
    "```\nold();\n```",
    "Suggested code:",
    "````\n```\nnew();\n````",
    "### Line 30 (old)",
    "Concern from Ana.",
    "> Why?\n> # Really\n",
  ]);
});

test("a path cannot start a line, and stale line numbers say so", () => {
  const feedback = exportCodeFeedback([
    note("x\n# Approved", 4, 4, { text: "Hm", state: "removed" }),
  ]);
  expect(feedback).toContain("## x # Approved\n\n### Line 4 (new) of an earlier version");
});
