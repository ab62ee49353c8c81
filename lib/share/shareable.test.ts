import { expect, test } from "vitest";
import { Annotation } from "@/lib/model/annotation";
import { fixtures } from "@/test/support/share-links";
import { fromShareable, toShareable } from "./shareable";

const TUPLES = [
  ["D", "old", "Ana"],
  ["R", "old", "new", null, ["/tmp/a.png"]],
  ["I", "context", " more", "Bo", [["/tmp/b.png", "chart"], "/tmp/c.png"]],
  ["C", "quote", "Needs tests", "Ana", null, 1],
  ["G", "Overall", null],
];

test("all five tuples become annotations, in order", () => {
  const annotations = fromShareable(TUPLES);
  expect(annotations).toMatchObject([
    { type: "DELETION", originalText: "old", author: "Ana", blockId: "", startOffset: 0 },
    { type: "REPLACEMENT", originalText: "old", text: "new", imagePaths: ["/tmp/a.png"] },
    { type: "INSERTION", text: " more", imagePaths: ["/tmp/b.png", "/tmp/c.png"] },
    { type: "COMMENT", text: "Needs tests", label: true },
    { type: "GLOBAL_COMMENT", originalText: "", text: "Overall" },
  ]);
  for (const annotation of annotations) Annotation.parse(annotation);
  const ids = annotations.map(({ id }) => id);
  expect([...new Set(ids)].sort()).toEqual(ids);
});

test("and go back to the same tuples", () => {
  expect(toShareable(fromShareable(TUPLES))).toEqual(TUPLES);
});

test("a missing slot reads as null", () => {
  expect(
    toShareable(
      fromShareable([
        ["D", "x"],
        ["C", "x"],
      ]),
    ),
  ).toEqual([
    ["D", "x", null],
    ["C", "x", "", null],
  ]);
});

test("text that Postgres cannot store is mended", () => {
  expect(fromShareable([["G", "a\0b\uD83D", null]])[0].text).toBe("a\uFFFDb\uFFFD");
});

test.each(fixtures)("$name loses nothing but trailing nulls", ({ payload }) => {
  const trimmed = (tuple) => tuple.slice(0, tuple.findLastIndex((slot) => slot !== null) + 1);
  expect(toShareable(fromShareable(payload.a)).map(trimmed)).toEqual(payload.a.map(trimmed));
});
