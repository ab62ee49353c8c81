import { expect, test } from "vitest";
import { db } from "@/lib/db/client";
import { useDatabase } from "@/test/support/database";
import { createTeam } from "@/test/support/people";
import { forgetReview } from "./cache";

useDatabase();

test("a text that travels in pieces is stored and returned exactly, wherever they are cut", async () => {
  const { owner } = await createTeam();
  // One of the two has a character across every cut.
  const [first, second] = ["", "x"].map(
    (shift) =>
      `\uFEFF--- /dev/null\n+++ b/a\n@@ -0,0 +1 @@\n+"\\${shift}${"😀".repeat(600_000)}\r\n`,
  );
  const created = await owner.api("POST /reviews", { content: first });
  const revised = await owner.api("POST /reviews/:id/versions", {
    id: created.id,
    content: second,
  });
  const stored = await db()
    .Version.orderBy(({ number }) => number.asc())
    .all();
  forgetReview(created.id);
  const read = await Promise.all(
    [1, 2].map((version) =>
      owner.api("GET /reviews/:id/versions/:version", { id: created.id, version }),
    ),
  );

  // Compared here, since a failing `toEqual` would print megabytes.
  const same = (got) => got.map(({ content }, n) => content === [first, second][n]);
  expect([[created, revised], stored, read].flatMap(same)).toEqual(Array(6).fill(true));
  expect(read[1].files).toEqual(revised.files);
  expect(revised).toMatchObject({ version: 2, files: [{ path: "a", added: 1 }] });
});

test.each([
  ["a NUL byte", "\0"],
  ["a broken character", "\uD83D"],
])("a long text with %s is refused, like a short one", async (fault, character) => {
  const { owner } = await createTeam();
  for (const length of [1, 1_100_000]) {
    const content = "x".repeat(length) + character;
    await expect(owner.api("POST /reviews", { content })).rejects.toThrow(fault);
  }
});
