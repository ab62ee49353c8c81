import * as fc from "fast-check";
import { expect, test } from "vitest";
import { versionBlocks } from "./blocks";
import { addToSignature, bitsOf, emptySignature } from "./signature";
import { bestMatch, snippetAround } from "./snippet";
import { findTerms, packWords, termsOf, wordsOf } from "./words";

const matches = (text, query) => termsOf(query).every((t) => packWords(wordsOf(text)).includes(t));

test.each([
  ["call computeRetryBudgetMs()", "retrybudget"],
  ["`MAX_RETRY_COUNT`", "retry_c"],
  ["see lib/db/client.ts.", "db/client.ts"],
  ["**캐시**를 비운다", "캐시"],
  ["데이터베이스를".normalize("NFD"), "베이스"],
  ["迁移数据库，然后重启", "库"],
  ["ΟΔΟΣ", "οδοσ"],
  ["İstanbul", "istanbul"],
  ["ПРИВЕТ", "Привет"],
  ["don’t retry", "don't"],
  ["C++ at 100% 🚀", "c++ 100% 🚀"],
  ["the cache is cold", '"Cache is cold."'],
])("%s matches %s, which can be pointed at", (text, query) => {
  expect(matches(text, query)).toBe(true);
  expect(findTerms(text, termsOf(query)).length).toBe(termsOf(query).length);
});

test.each([
  ["100 things", "100%"],
  ["a-b", "a_b"],
  ["user and service", "user-service"],
  ["数 据", "数据"],
])("%s does not match %s", (text, query) => expect(matches(text, query)).toBe(false));

test("any part of any word is found, wherever the text is cut into blocks", async () => {
  const word = fc.string({
    unit: fc.constantFrom(..."abZ_.9한글数据😀é"),
    minLength: 1,
    maxLength: 40,
  });
  const filler = fc.constantFrom("x", "x ", "😀", "한 ");
  const property = fc.property(
    word,
    filler,
    fc.integer({ min: -300, max: 50 }),
    (word, fill, shift) => {
      const before = fill.repeat((32_000 + shift) / fill.length);
      const text = `${before}${word} ${fill.repeat(500)}`;
      const terms = termsOf(word);
      const blocks = [...versionBlocks(1, text, new Set())];
      const signature = emptySignature();
      for (const { words } of blocks) addToSignature(signature, words);
      expect(bitsOf(terms).every((bit) => signature[bit >> 3] & (1 << (bit & 7)))).toBe(true);

      const { place } = blocks.find(({ words }) => words.includes(terms[0]));
      const stretch = Buffer.from(text).subarray(place.byteStart, place.byteEnd).toString();
      expect(text.startsWith(stretch, place.start)).toBe(true);
      expect(snippetAround(stretch, bestMatch(stretch, word, terms)).isWellFormed()).toBe(true);
    },
  );
  await fc.assert(property, { seed: 3, numRuns: 150 });
});

test("a signature rules out a word whose short letter groups are all there", () => {
  const signature = emptySignature();
  addToSignature(signature, "present center");
  const passes = (term) => bitsOf([term]).every((bit) => signature[bit >> 3] & (1 << (bit & 7)));
  expect(["resent", "presenter"].map(passes)).toEqual([true, false]);
});

test("a query of look-alike words makes the phrase pattern no slower", () => {
  const query = `${Array.from({ length: 30 }, (_, n) => "-".repeat(n + 1)).join(" ")} x`;
  expect(bestMatch("-".repeat(2_000), query, termsOf(query))).toEqual({ start: 0, end: 30 });
});

test("a snippet prefers the words side by side, and is cut between words", () => {
  const text = `budget ${"padding ".repeat(30)}the retry\n**budget** is ${"padding ".repeat(30)}`;
  const match = bestMatch(text, "retry budget", termsOf("retry budget"));
  expect(snippetAround(text, match)).toMatch(
    /^…(padding )+the retry \*\*budget\*\* is( padding)+…$/,
  );
});
