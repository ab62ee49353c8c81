import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { looksLikePatch } from "./detect";
import { parsePatch } from "./parse";
import { summarize } from "./summary";

const fixture = (name) => readFileSync(`test/fixtures/patches/${name}`, "utf8");

test.each(Object.entries(JSON.parse(fixture("expected.json"))))("%s", (name, files) => {
  expect(looksLikePatch(fixture(name))).toBe(true);
  expect(summarize(parsePatch(fixture(name)))).toEqual(
    files.map((file) => ({ added: 0, deleted: 0, ...file })),
  );
});
