import { expect, test } from "vitest";
import { db } from "@/lib/db/client";
import { useDatabase } from "@/test/support/database";
import { createTeam } from "@/test/support/people";

useDatabase();

test("a text that travels in pieces is stored and returned exactly, wherever they are cut", async () => {
  const { owner } = await createTeam();
  // One of the two has a surrogate pair across every cut.
  const [first, second] = ["", "x"].map(
    (shift) => `--- /dev/null\n+++ b/a\n@@ -0,0 +1 @@\n+"\\${shift}${"😀".repeat(600_000)}\r\n`,
  );
  const created = await owner.api("POST /reviews", { content: first });
  const revised = await owner.api("POST /reviews/:id/versions", {
    id: created.id,
    content: second,
  });
  const stored = await db().version.findMany({ orderBy: { number: "asc" } });

  // Compared here, since a failing `toEqual` would print megabytes.
  const same = (got) => got.map(({ content }, n) => content === [first, second][n]);
  expect([same([created, revised]), same(stored)].flat()).toEqual([true, true, true, true]);
  expect(revised).toMatchObject({ version: 2, files: [{ path: "a", added: 1 }] });
});
