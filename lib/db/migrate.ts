import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import type { ClientBase, Pool } from "pg";
import { Problem } from "@/lib/model/problem";
import { packagePath } from "@/lib/runtime/paths";
import { inTransaction } from "./transaction";

export interface Migration {
  name: string;
  sql: string;
}

/** Every release keeps its history here, so that an older one knows a newer one's database. */
const LOCK_HISTORY = `
  SELECT pg_advisory_xact_lock(72707369);
  CREATE TABLE IF NOT EXISTS _prisma_migrations (
    id varchar(36) PRIMARY KEY,
    checksum varchar(64) NOT NULL,
    finished_at timestamptz,
    migration_name varchar(255) NOT NULL,
    logs text,
    rolled_back_at timestamptz,
    started_at timestamptz NOT NULL DEFAULT now(),
    applied_steps_count integer NOT NULL DEFAULT 0
  )`;

export function readMigrations(): Migration[] {
  return readdirSync(packagePath("prisma/migrations"), { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map((entry) => entry.name)
    .sort()
    .map((name) => ({
      name,
      sql: readFileSync(packagePath("prisma/migrations", name, "migration.sql"), "utf8"),
    }));
}

/** Each migration is a transaction, so a crash leaves it whole or absent. */
export async function migrate(pool: Pool, migrations = readMigrations()): Promise<void> {
  const applyNext = async (client: ClientBase): Promise<boolean> => {
    const applied = await lockMigrations(client);
    refuseNewer("This database", applied, migrations);
    const next = migrations.find(({ name }) => !applied.includes(name));
    if (next) await applyMigration(client, next);
    return next !== undefined;
  };
  while (await inTransaction(pool, applyNext));
}

/** Returns those applied. Other processes cannot migrate until the caller's transaction ends. */
export async function lockMigrations(client: ClientBase): Promise<string[]> {
  await client.query(LOCK_HISTORY);
  return appliedMigrations(client);
}

export async function appliedMigrations(client: ClientBase): Promise<string[]> {
  const history = await client.query("SELECT WHERE to_regclass('_prisma_migrations') IS NOT NULL");
  if (!history.rowCount) return [];
  const { rows } = await client.query<{ name: string }>(
    "SELECT migration_name AS name FROM _prisma_migrations WHERE finished_at IS NOT NULL ORDER BY 1",
  );
  return rows.map(({ name }) => name);
}

export async function applyMigration(client: ClientBase, { name, sql }: Migration): Promise<void> {
  await client.query(sql);
  await client.query(
    `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
     VALUES (gen_random_uuid(), $1, $2, now(), 1)`,
    [createHash("sha256").update(sql).digest("hex"), name],
  );
}

export function refuseNewer(subject: string, applied: string[], known: Migration[]): void {
  const unknown = applied.find((name) => !known.some((migration) => migration.name === name));
  if (!unknown) return;
  throw new Problem(
    "conflict",
    `${subject} comes from a newer release of Planroom: it has the migration ${unknown}, ` +
      "which this release does not know. Nothing was changed. Upgrade Planroom to open it.",
  );
}
