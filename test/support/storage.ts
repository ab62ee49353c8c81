import { createHash, randomBytes } from "node:crypto";
import { cpSync, existsSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pg from "pg";
import { readMigrations } from "@/lib/db/migrate";
import { openDatabase } from "@/lib/db/open";
import { packagePath } from "@/lib/runtime/paths";

/** A database that nothing has open yet. */
export interface Storage {
  /** The variables that name it, for `openDatabase` or a server's environment. */
  env: { PLANROOM_DATA_DIR: string; DATABASE_URL?: string };
  remove(): Promise<void>;
}

export function temporaryFolder(): string {
  return mkdtempSync(join(tmpdir(), "planroom-test-"));
}

/** A fresh database: on the given Postgres server, or embedded where that is empty. */
export async function createStorage(serverUrl = process.env.TEST_DATABASE_URL): Promise<Storage> {
  const folder = temporaryFolder();
  const removeFolder = async () => rmSync(folder, { recursive: true, force: true });
  if (!serverUrl) {
    cpSync(await embeddedTemplate(), folder, { recursive: true });
    return { env: { PLANROOM_DATA_DIR: folder }, remove: removeFolder };
  }
  const name = `planroom_test_${randomBytes(6).toString("hex")}`;
  await query(serverUrl, `CREATE DATABASE ${name}`);
  const url = Object.assign(new URL(serverUrl), { pathname: name }).href;
  return {
    env: { PLANROOM_DATA_DIR: folder, DATABASE_URL: url },
    remove: () => query(serverUrl, `DROP DATABASE ${name} WITH (FORCE)`).then(removeFolder),
  };
}

export async function query(connectionString: string, sql: string) {
  const client = new pg.Client(connectionString);
  await client.connect();
  return (await client.query(sql).finally(() => client.end())).rows;
}

/** Creating an embedded database takes seconds, and copying one does not. */
async function embeddedTemplate(): Promise<string> {
  const hash = createHash("sha256").update(JSON.stringify(readMigrations())).digest("hex");
  const template = packagePath("node_modules/.cache/planroom", hash.slice(0, 16));
  if (existsSync(template)) return template;
  const draft = `${template}-${process.pid}`;
  const close = await openDatabase({ PLANROOM_DATA_DIR: draft });
  await close();
  // Another test file may have been quicker.
  if (existsSync(template)) rmSync(draft, { recursive: true });
  else renameSync(draft, template);
  return template;
}
