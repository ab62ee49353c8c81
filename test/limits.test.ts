import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { formatBytes, LIMITS } from "@/lib/model/limits";

test("docs/limits.md states every limit at its value", () => {
  const rows = readFileSync("docs/limits.md", "utf8").matchAll(/^\|.*\|(.*)\| `(\w+)` *\|$/gm);
  const stated = Object.fromEntries(
    [...rows].map(([, text, name]) => [name, text.match(/\d[\d,]*\d?( [KM]iB)?/g)]),
  );
  const actual = Object.entries(LIMITS).map(([name, limit]) => [
    name,
    (typeof limit === "number" ? [limit] : Object.values(limit)).map((value) =>
      value % 1024 === 0 ? formatBytes(value) : value.toLocaleString("en"),
    ),
  ]);
  expect(stated).toEqual(Object.fromEntries(actual));
});
