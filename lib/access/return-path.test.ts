import * as fc from "fast-check";
import { expect, test } from "vitest";
import { returnPath } from "./return-path";

test.each(["/", "/r/abc?thread=t1", "/device?code=BCDF-GHJK"])("keeps %s", (path) => {
  expect(returnPath(path)).toBe(path);
});

test.each([
  "https://example.com/",
  "//example.com",
  "/\\example.com",
  "/\t/example.com",
  "/.//example.com",
  "javascript:alert(1)",
  ["/a", "/b"],
  undefined,
])("goes home instead of to %j", (next) => {
  expect(returnPath(next)).toBe("/");
});

test("never leaves the site", async () => {
  const piece = fc.constantFrom(
    "/",
    "\\",
    ".",
    "..",
    "@",
    ":",
    "\n",
    "%2f",
    "http:",
    "example.com",
  );
  await fc.assert(
    fc.property(fc.string({ unit: piece }), (next) => {
      expect(new URL(returnPath(next), "https://ours.test").origin).toBe("https://ours.test");
    }),
    { seed: 6, numRuns: 2000 },
  );
});
