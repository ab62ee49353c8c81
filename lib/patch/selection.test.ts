import { expect, test } from "vitest";
import { linesOf } from "./lines";
import { parsePatch } from "./parse";
import { rowsOf } from "./rows";
import { resolveSelection } from "./selection";

const patch = parsePatch(
  "--- a/x\n+++ b/x\n@@ -1,4 +1,5 @@\n a\n-b\n-c\n+B\n+C\n+D\n e\n@@ -10,3 +11,2 @@\n j\n-k\n l\n",
);
const rows = rowsOf(patch.files[0].hunks);
const select = (side, start, endSide, end) => resolveSelection(rows, { side, start, endSide, end });

test.each([
  ["one side", ["additions", 1, undefined, 3], ["new", 1, 3, "a\nB\nC"]],
  ["upwards", ["deletions", 4, undefined, 2], ["old", 2, 4, "b\nc\ne"]],
  ["from old lines to new ones", ["deletions", 2, "additions", 3], ["new", 2, 3, "B\nC"]],
  ["from new lines up to old ones", ["additions", 4, "deletions", 3], ["new", 2, 4, "B\nC\nD"]],
  ["context and deletions only", ["additions", 1, "deletions", 3], ["old", 1, 3, "a\nb\nc"]],
])("a selection: %s", (_, range, [side, lineStart, lineEnd, text]) => {
  expect(select(...range)).toEqual({ side, lineStart, lineEnd, text });
});

test("a selection stays in the hunk where it began, and one outside them is nothing", () => {
  expect(select("additions", 5, undefined, 11)).toMatchObject({ lineEnd: 5, text: "e" });
  expect(select("additions", 12, undefined, 5)).toMatchObject({ lineStart: 11, text: "j\nl" });
  expect(select("additions", 5, undefined, 8)).toBeNull();
});

test("a note's lines must be in the diff", () => {
  const range = { filePath: "x", side: "new", lineStart: 4, lineEnd: 5 };
  expect(linesOf(patch, range)).toBe("D\ne");
  expect(() => linesOf(patch, { ...range, lineEnd: 8 })).toThrow(
    "Line 8 (new) of x is not in the diff, which shows 1-5, 11-12 on that side.",
  );
  expect(() => linesOf(patch, { ...range, filePath: "y" })).toThrow("a file named y");
});
