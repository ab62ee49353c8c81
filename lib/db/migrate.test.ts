import { expect, test } from "vitest";
import { useDatabase } from "@/test/support/database";
import { pool } from "./client";
import { migrate, readMigrations } from "./migrate";

useDatabase();

const added = { name: "99990101000000_added", sql: "CREATE TABLE added (n int)" };
const tableExists = async (name: string) =>
  (await pool().query("SELECT to_regclass($1) AS found", [name])).rows[0].found !== null;

test("a migration that fails halfway leaves no trace", async () => {
  const broken = { ...added, sql: `${added.sql}; SELECT 1 / 0` };
  await expect(migrate(pool(), [...readMigrations(), broken])).rejects.toThrow("division by zero");
  expect(await tableExists("added")).toBe(false);
});

test("processes that start together apply a migration once", async () => {
  await Promise.all([1, 2, 3].map(() => migrate(pool(), [...readMigrations(), added])));
  expect(await tableExists("added")).toBe(true);
});

test("a database from a newer release is refused", async () => {
  await expect(migrate(pool())).rejects.toThrow(/newer release.*99990101000000_added.*Upgrade/);
});
