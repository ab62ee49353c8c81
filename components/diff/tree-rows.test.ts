import { expect, test } from "vitest";
import { treeRows } from "./tree-rows";

const files = ["README.md", "a/b/c/one.ts", "a/b/two.ts", "a/b0.ts", "x/y/z/only.ts"].map(
  (path) => ({ path }),
);
const draw = (...closed) =>
  treeRows(files, new Set(closed)).map(({ depth, name }) => "  ".repeat(depth) + name);

test("nests files, and joins folders that hold only one another", () => {
  expect(draw()).toEqual([
    "README.md",
    "a",
    "  b",
    "    c",
    "      one.ts",
    "    two.ts",
    "  b0.ts",
    "x/y/z",
    "  only.ts",
  ]);
});

test("hides what a closed folder holds", () => {
  expect(draw("a/b/", "x/y/z/")).toEqual(["README.md", "a", "  b", "  b0.ts", "x/y/z"]);
});
