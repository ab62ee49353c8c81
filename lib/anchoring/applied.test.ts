import { expect, test } from "vitest";
import { isApplied } from "./applied";
import { alignTexts } from "./carry";

const around = (line) =>
  `# Exports\n\nStream the rows with a cursor.\n\n${line}\n\nOld files expire after ninety days.\n`;

function applied(type, marked, text, after) {
  const before = around(marked);
  const range = { start: before.indexOf("⟦"), end: before.indexOf("⟧") - 1 };
  return isApplied(alignTexts(before.replace(/[⟦⟧]/g, ""), around(after)), { type, text, range });
}

test.each([
  [true, "Notify the tenant ⟦by email⟧ at once.", "Notify the tenant at once."],
  [true, "⟦Notify the tenant by email.⟧", ""],
  [true, "Notify the tenant ⟦quickly⟧ by email.", "Notify the tenant daily by email."],
  [true, "Notify the ⟦un⟧paid tenants.", "Notify the paid tenants."],
  [false, "Notify the tenant ⟦by email⟧ at once.", "Notify the tenant by email today."],
  [false, "⟦Notify the tenant by email at once.⟧", "Notify every tenant by email at once."],
])("a deletion: %s for %j to %j", (expected, before, after) => {
  expect(applied("DELETION", before, undefined, after)).toBe(expected);
});

test.each([
  [true, "Compress with ⟦gzip⟧ first.", "zstd", "Compress with `zstd` first."],
  [true, "Compress with ⟦gzip⟧ first.", "zstd", "Pack them using zstd, level 3."],
  [true, "⟦Compress with gzip.⟧", "Do not pack anything.", "Do not pack\nanything"],
  [true, "Uploads are ⟦retried twice⟧ at night.", "retried", "Uploads are retried at night."],
  [true, "Use the ⟦api⟧ key.", "API", "Use the API key."],
  [true, "Stop when ⟦a < b⟧ holds.", "a > b", "Stop when a > b holds."],
  [true, "세션은 ⟦30일⟧간 보관한다.", "14일", "세션은 14일간 보관한다."],
  [true, "Notify the tenant ⟦by email⟧ now.", "", "Notify the tenant now."],
  [false, "Compress with ⟦gzip⟧ first.", "zstd", "Compress with brotli first."],
  [false, "Compress with ⟦gzip⟧ first.", "zstd", "Compress with gzip first of all."],
  [false, "Retry ⟦5⟧ times.", "10", "Retry 100 times."],
  [false, "Prefer zstd to ⟦gzip⟧ here.", "zstd", "Prefer zstd to gzip there."],
  [false, "Read with a ⟦loop⟧ here.", "cursor", "Read with a generator here."],
  [false, "Uploads are ⟦retried twice⟧ at night.", "retried", "Uploads are retried twice at noon."],
])("a replacement: %s for %j by %j in %j", (expected, before, text, after) => {
  expect(applied("REPLACEMENT", before, text, after)).toBe(expected);
});

test.each([
  [true, "⟦Sort the rows⟧ first.", " by key", "Sort the rows by key first."],
  [true, "Upload the ⟦file⟧ now.", "s", "Upload the files now."],
  [
    true,
    "- ⟦Sort⟧ the rows\n- Upload",
    "Verify the checksum",
    "- Sort the rows\n- Verify the **checksum**\n- Upload",
  ],
  [false, "⟦Sort the rows⟧ first.", " by key", "Sort the rows by date first."],
  [false, "⟦Sort the rows⟧ first, by key.", " by key", "Sort the rows first of all, by key."],
])("an insertion: %s for %j of %j in %j", (expected, before, text, after) => {
  expect(applied("INSERTION", before, text, after)).toBe(expected);
});

test("a comment asks for no edit", () => {
  expect(applied("COMMENT", "⟦Notify the tenant.⟧", "Why?", "")).toBe(false);
});
