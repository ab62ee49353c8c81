/**
 * Embedded Postgres runs one query at a time, so a backup reads a copy of it instead. The copy is a
 * data folder like any other, and is written, read and removed only under its own lock.
 */
import { constants } from "node:fs";
import { cp, rm } from "node:fs/promises";
import { join } from "node:path";
import type { Pool } from "pg";
import { messageOf, Problem } from "@/lib/model/problem";
import { isLocked, lockFolder } from "./lock";
import { clusterPath } from "./start";

export function copyPath(folder: string): string {
  return join(folder, "copy");
}

/** Queries wait meanwhile. The one connection is all that writes, so holding it stills the files. */
export async function makeCopy(pool: Pool, folder: string): Promise<void> {
  await removeCopy(folder);
  if (isLocked(copyPath(folder))) throw new Problem("conflict", "Another backup is being taken.");
  const unlock = lockFolder(copyPath(folder));
  await copyCluster(pool, clusterPath(folder), clusterPath(copyPath(folder))).finally(unlock);
}

async function copyCluster(pool: Pool, from: string, to: string): Promise<void> {
  const client = await pool.connect();
  try {
    await client.query("CHECKPOINT");
    await cp(from, to, { recursive: true, mode: constants.COPYFILE_FICLONE });
  } catch (error) {
    // Before the next query, which must not find the disk full.
    await rm(to, { recursive: true, force: true });
    throw new Problem("unavailable", `The database cannot be copied: ${messageOf(error)}`);
  } finally {
    client.release();
  }
}

/** Leaves a copy that is in use. */
export async function removeCopy(folder: string): Promise<void> {
  if (isLocked(copyPath(folder))) return;
  const unlock = lockFolder(copyPath(folder));
  await rm(clusterPath(copyPath(folder)), { recursive: true, force: true }).finally(unlock);
}
