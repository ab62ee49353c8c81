import { expect, test } from "vitest";
import { useDatabase } from "@/test/support/database";
import { db, pool, transaction } from "./client";
import { count, insertNew } from "./query";
import { databaseEpoch, secret } from "./settings";
import { inTransaction } from "./transaction";

useDatabase();

test("concurrent queries each get their own answer, also among failing ones", async () => {
  const numbers = Array.from({ length: 200 }, (_, n) => n);
  const answers = await Promise.all(
    numbers.map((n) =>
      pool()
        .query({ name: "divide", text: "SELECT $1::int + 0 / ($1 % 50) AS n", values: [n] })
        .then(({ rows }) => rows[0].n)
        .catch((error) => error.code),
    ),
  );
  expect(answers).toEqual(numbers.map((n) => (n % 50 ? n : "22012")));
});

test("a failed transaction leaves nothing behind", async () => {
  const viaPrisma = transaction(async (tx) => {
    await tx.Setting.create({ key: "twice", value: "1" });
    await tx.Setting.create({ key: "twice", value: "2" });
  });
  await expect(viaPrisma).rejects.toMatchObject({ sqlState: "23505" });
  const viaSql = inTransaction(pool(), async (client) => {
    await client.query(`INSERT INTO "Setting" VALUES ('twice', '3')`);
    throw new Error("changed my mind");
  });
  await expect(viaSql).rejects.toThrow("changed my mind");
  expect(await count(db().Setting.where({ key: "twice" }))).toBe(0);
});

test("a value the size of the largest diff comes back whole", async () => {
  const value = "한글 and more\r\n".repeat(1_200_000);
  await db().Setting.create({ key: "large", value });
  const stored = await db().Setting.firstOrThrow({ key: "large" });
  expect(stored.value === value).toBe(true);
});

test("a secret is generated once, however many ask at the same time", async () => {
  const values = await Promise.all([secret("a"), secret("a"), secret("b"), databaseEpoch()]);
  expect(values[0]).toBe(values[1]);
  expect(new Set(values).size).toBe(3);
});

test("more rows than a statement has parameters for are all inserted, each once", async () => {
  const rows = Array.from({ length: 33_000 }, (_, n) => ({ key: `row ${n}`, value: "many" }));
  expect(await insertNew(db().Setting, rows.slice(0, 1))).toBe(1);
  expect(await insertNew(db().Setting, rows)).toBe(rows.length - 1);
  expect(await count(db().Setting.where({ value: "many" }))).toBe(rows.length);
});
