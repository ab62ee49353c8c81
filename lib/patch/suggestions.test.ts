import { expect, test } from "vitest";
import { createRepository, numberedLines } from "@/test/support/git";
import { parsePatch } from "./parse";
import { suggestionsPatch } from "./suggestions";

const BASE = numberedLines(30);
const CHANGED = BASE.replace("line 10\n", "ten\n").replace("line 25\n", "");
const suggest = (filePath, lineStart, lineEnd, suggestedCode, side = "new") => ({
  filePath,
  side,
  lineStart,
  lineEnd,
  suggestedCode,
});

function review(before, after, ...flags) {
  const repository = createRepository(before);
  return { ...repository, patch: parsePatch(repository.diff(after, ...flags)) };
}

test("git applies suggestions on top of the reviewed change", () => {
  const { patch, apply, read } = review(
    { "a.txt": BASE, "old.txt": numberedLines(9, "row"), "crlf.txt": "a\r\nb\r\n" },
    {
      "a.txt": CHANGED,
      "old.txt": null,
      "문서/새 이름.txt": numberedLines(10, "row"),
      "crlf.txt": "a\r\nB\r\n",
      "tail.txt": "first\nno end",
    },
  );
  apply(
    suggestionsPatch(patch, [
      suggest("a.txt", 24, 25, ""),
      suggest("a.txt", 10, 10, "TEN\nand more\n"),
      suggest("a.txt", 11, 11, "eleven"),
      suggest("a.txt", 7, 7, "seven"),
      suggest("문서/새 이름.txt", 10, 10, "열"),
      suggest("crlf.txt", 2, 2, "x\ny"),
      suggest("tail.txt", 2, 2, "still\nno end!"),
    ]),
  );
  expect(read("a.txt")).toBe(
    CHANGED.replace("line 24\nline 26\n", "")
      .replace("ten\nline 11\n", "TEN\nand more\neleven\n")
      .replace("line 7\n", "seven\n"),
  );
  expect(read("문서/새 이름.txt")).toBe(`${numberedLines(9, "row")}열\n`);
  expect(read("crlf.txt")).toBe("a\r\nx\r\ny\r\n");
  expect(read("tail.txt")).toBe("first\nstill\nno end!");
});

test("what cannot be applied is named, and the rest still applies", () => {
  const { patch, apply, read } = review({ "a.txt": BASE }, { "a.txt": CHANGED });
  const text = suggestionsPatch(patch, [
    suggest("a.txt", 9, 10, "first"),
    suggest("a.txt", 10, 11, "second"),
    suggest("a.txt", 12, 23, "across a gap"),
    suggest("a.txt", 25, 25, "deleted", "old"),
  ]);
  expect(text.match(/^Left out.*/gm)).toEqual([
    'Left out: "a.txt", lines 25-25: they are not in the changed code.',
    'Left out: "a.txt", lines 10-11: an earlier suggestion changes them too.',
    'Left out: "a.txt", lines 12-23: the diff does not show them all.',
  ]);
  apply(text);
  expect(read("a.txt")).toBe(CHANGED.replace("line 9\nten\n", "first\n"));
});

test("the whole file supplies context that the diff lacks", () => {
  const { patch, apply, read } = review({ "a.txt": BASE }, { "a.txt": CHANGED }, "-U0");
  const suggestions = [suggest("a.txt", 10, 10, "TEN"), suggest("a.txt", 2, 2, "two")];
  apply(suggestionsPatch(patch, suggestions, new Map([["a.txt", CHANGED]])));
  expect(read("a.txt")).toBe(CHANGED.replace("ten", "TEN").replace("line 2\n", "two\n"));
});

test("with neither, the patch names the option that git needs", () => {
  const { patch, apply, read } = review({ "a.txt": BASE }, { "a.txt": CHANGED }, "-U0");
  const text = suggestionsPatch(patch, [suggest("a.txt", 10, 10, "TEN")]);
  apply(text, /git apply (\S+)/.exec(text)[1]);
  expect(read("a.txt")).toBe(CHANGED.replace("ten", "TEN"));
});
