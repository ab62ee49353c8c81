import fs from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { createStorage, type Storage } from "@/test/support/storage";
import { connectPostgres } from "../open";
import { lockFolder } from "./lock";
import { maintain } from "./maintenance";
import { openPglite } from "./pglite";
import { clusterPath } from "./start";

const MiB = 1024 * 1024;
let storage: Storage;
let folder: string;

beforeAll(async () => {
  storage = await createStorage("");
  folder = storage.env.PLANROOM_DATA_DIR;
});
afterAll(() => storage.remove());

function bytesOnDisk() {
  const names = fs.readdirSync(folder, { recursive: true, encoding: "utf8" });
  return names.reduce((sum, name) => sum + fs.statSync(join(folder, name)).size, 0);
}

test("a commit is flushed to disk, and a read is not", async () => {
  const pglite = await openPglite(clusterPath(folder), () => {});
  const fsync = vi.spyOn(fs, "fsyncSync");
  await pglite.exec("SELECT 1");
  expect(fsync).not.toHaveBeenCalled();
  await pglite.exec(`INSERT INTO "Setting" VALUES ('flushed', 'yes')`);
  expect(fsync).toHaveBeenCalled();
  await pglite.close();
});

test("a data folder admits one holder at a time", () => {
  const unlock = lockFolder(folder);
  expect(() => lockFolder(folder)).toThrow(`Another Planroom is using the data folder ${folder}.`);
  unlock();
  lockFolder(folder)();
});

test("rewriting the same data again and again does not fill the disk", async () => {
  const { pool, close } = await connectPostgres(storage.env);
  await pool.query(
    `CREATE TABLE churn (data text); ALTER TABLE churn ALTER data SET STORAGE EXTERNAL`,
  );
  await pool.query("INSERT INTO churn VALUES ('')");
  const before = bytesOnDisk();
  // 160 MiB into the table, and as much again into the log.
  for (let round = 0; round < 20; round++) {
    await pool.query("UPDATE churn SET data = repeat($1, $2)", [String(round % 10), 8 * MiB]);
    await pool.query("SELECT pg_stat_force_next_flush()");
    await maintain(pool);
  }
  await close();
  expect(bytesOnDisk() - before).toBeLessThan(96 * MiB);
});
