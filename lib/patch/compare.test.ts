import { expect, test } from "vitest";
import { createRepository, numberedLines } from "@/test/support/git";
import { comparePatches } from "./compare";
import { parsePatch } from "./parse";

const TEXT = numberedLines(30);
const changes = ({ hunks }) =>
  hunks.flatMap(({ lines }) => lines.filter((line) => line[0] !== " "));

test("shows only what the later version does differently", () => {
  const repository = createRepository({ same: TEXT, edited: TEXT, dropped: "1\n", late: "1\n" });
  const edited = TEXT.replace("line 3\n", "three\n").replace("line 20\n", "twenty\n");
  const one = repository.diff({ same: `${TEXT}end\n`, edited, dropped: "2\n", scrap: "x\n" });
  const two = repository.diff({
    edited: edited.replace("twenty", "20"),
    dropped: "1\n",
    late: "2\n",
    scrap: null,
  });

  const files = comparePatches(parsePatch(one), parsePatch(two));
  expect(files.map((file) => [file.path, file.change, file.remark, ...changes(file)])).toEqual([
    ["edited", "modified", undefined, "-twenty", "+20"],
    ["late", "modified", undefined, "-1", "+2"],
    ["dropped", "modified", "dropped", "-2", "+1"],
    ["scrap", "deleted", "dropped", "-x"],
  ]);
});

test("after a rebase, the same change is no change, and another is shown whole", () => {
  const version = (base, word) =>
    parsePatch(
      createRepository({ a: base, b: base }).diff({
        a: base.replace("line 20\n", "twenty\n"),
        b: base.replace("line 20\n", `${word}\n`),
      }),
    );
  const files = comparePatches(version(TEXT, "first"), version(`upstream\n${TEXT}`, "second"));
  expect(files.map((file) => [file.path, file.remark, ...changes(file)])).toEqual([
    ["b", "rebased", "-line 20", "+second"],
  ]);
});
