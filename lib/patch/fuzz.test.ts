import { readdirSync, readFileSync } from "node:fs";
import { applyPatch, createPatch } from "diff";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { isProblem } from "@/lib/model/problem";
import { alignPatches } from "./align";
import { comparePatches } from "./compare";
import { looksLikePatch } from "./detect";
import { linesOf } from "./lines";
import { parsePatch } from "./parse";
import { sideOf } from "./rows";

const FOLDER = "test/fixtures/patches";
const SAMPLES = readdirSync(FOLDER).map((name) => readFileSync(`${FOLDER}/${name}`, "utf8"));
const SCRAPS = SAMPLES.flatMap((sample) => sample.split("\n"));
const seed = 5;

test("a damaged patch gives files, or a problem that names a line", async () => {
  const scrap = fc.oneof(
    fc.constantFrom(...SCRAPS).map((line) => `\n${line}\n`),
    fc.constantFrom("", "\n", "\r", '"', "\\", " ", "\t", "@@", "9999999999", "\u2028", "/"),
    fc.string({ unit: "binary" }),
  );
  const damage = fc.array(fc.tuple(fc.nat(), fc.nat(60), scrap), { minLength: 1, maxLength: 4 });
  await fc.assert(
    fc.property(fc.constantFrom(...SAMPLES), damage, (sample, splices) => {
      const text = splices.reduce((damaged, [place, length, inserted]) => {
        const at = place % (damaged.length + 1);
        return damaged.slice(0, at) + inserted + damaged.slice(at + length);
      }, sample);
      looksLikePatch(text);
      try {
        const paths = parsePatch(text).files.map(({ path }) => path);
        expect(new Set(paths).size).toBe(paths.length);
        expect(paths).not.toContain("");
      } catch (error) {
        if (!isProblem(error)) throw error;
        expect(error.message).toMatch(/line \d+/i);
      }
    }),
    { seed, numRuns: 3000 },
  );
});

const line = fc.oneof(
  fc.constantFrom("}\n", "\n", "  }\n", "-- x\n", "++ y\n", "  return null;\n"),
  fc.nat(500).map((number) => `  const value${number} = compute(${number});\n`),
);
const edits = fc.array(fc.tuple(fc.nat(60), fc.nat(3), fc.array(line, { maxLength: 4 })), {
  minLength: 1,
  maxLength: 4,
});

/** Three texts, each an edit of the one before, any of which may lack its last line end. */
const history = fc
  .tuple(fc.array(line, { maxLength: 60, size: "max" }), edits, edits, fc.nat(15))
  .map(([lines, first, second, unclosed]) =>
    [[], first, second].map((splices, step) => {
      for (const [at, length, added] of splices) lines = lines.toSpliced(at, length, ...added);
      return unclosed === step ? lines.join("").slice(0, -1) : lines.join("");
    }),
  )
  .filter((texts) => new Set(texts).size === 3);

const diff = (before, after, context) => createPatch("file.ts", before, after, "", "", { context });

test("two diffs in a row have the effect of both", async () => {
  await fc.assert(
    fc.property(history, fc.nat(3), ([a, b, c], context) => {
      const [net] = parsePatch(diff(a, b, context) + diff(b, c, context)).files;
      expect(applyPatch(a, net)).toBe(c);
    }),
    { seed, numRuns: 400 },
  );
});

test("the comparison of two versions leads from one's result to the other's", async () => {
  await fc.assert(
    fc.property(history, fc.nat(3), ([base, one, two], context) => {
      const versions = [one, two].map((text) => parsePatch(diff(base, text, context)));
      expect(applyPatch(one, comparePatches(...versions)[0])).toBe(two);
    }),
    { seed, numRuns: 400 },
  );
});

test("a carried line is in the later diff, and reads the same unless it is marked edited", async () => {
  await fc.assert(
    fc.property(history, fc.constantFrom("old", "new"), ([base, one, two], side) => {
      const [before, after] = [one, two].map((text) => parsePatch(diff(base, text, 3)));
      const alignment = alignPatches(before, after);
      for (const row of sideOf(before.files[0].hunks, side)) {
        const range = { filePath: "file.ts", side, lineStart: row[side], lineEnd: row[side] };
        const placement = alignment.carry(range);
        if (placement.state === "removed") continue;
        const same = linesOf(after, placement) === linesOf(before, range);
        expect(same).toBe(placement.state !== "edited");
      }
    }),
    { seed, numRuns: 300 },
  );
});
