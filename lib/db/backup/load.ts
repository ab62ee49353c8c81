import { type ClientBase, escapeIdentifier, type Pool } from "pg";
import { Problem } from "@/lib/model/problem";
import { applyMigration, lockMigrations, readMigrations, refuseNewer } from "../migrate";
import { LISTENER_NAME } from "../relay";
import { EPOCH_KEY } from "../settings";
import { inTransaction } from "../transaction";
import { columnsOf, ownObjects, ownTables } from "./catalog";
import type { Batch, Header, Trailer } from "./format";

/**
 * Rebuilds the schema as it was at the backup, fills it, and migrates it to this release. It is
 * one transaction, so a backup that turns out to be damaged changes nothing. Returns the row count.
 */
export function load(
  pool: Pool,
  header: Header,
  records: AsyncIterable<Batch | Trailer>,
  { force = false }: { force?: boolean },
): Promise<number> {
  const migrations = readMigrations();
  refuseNewer("This backup", header.migrations, migrations);
  const isOld = ({ name }: { name: string }): boolean => header.migrations.includes(name);

  return inTransaction(pool, async (client) => {
    refuseNewer("This database", await lockMigrations(client), migrations);
    await refuseInUse(client);
    if (!force) await refuseData(client);
    for (const { kind, name } of await ownObjects(client)) {
      await client.query(`DROP ${kind} IF EXISTS ${escapeIdentifier(name)} CASCADE`);
    }
    await client.query("DELETE FROM _prisma_migrations");

    for (const migration of migrations.filter(isOld)) await applyMigration(client, migration);
    const rowCount = await withoutForeignKeys(client, () => insertAll(client, records));
    for (const migration of migrations)
      if (!isOld(migration)) await applyMigration(client, migration);

    // A new epoch is generated at the next start.
    await client.query(`DELETE FROM "Setting" WHERE key = $1`, [EPOCH_KEY]);
    for (const table of await ownTables(client))
      await client.query(`ANALYZE ${escapeIdentifier(table)}`);
    return rowCount;
  });
}

async function refuseInUse(client: ClientBase): Promise<void> {
  const { rowCount } = await client.query(
    "SELECT FROM pg_stat_activity WHERE datname = current_database() AND application_name = $1",
    [LISTENER_NAME],
  );
  if (!rowCount) return;
  throw new Problem("conflict", "Planroom is running on this database. Stop every process first.");
}

async function refuseData(client: ClientBase): Promise<void> {
  // A server that was started but never set up has only generated its secrets.
  for (const table of (await ownTables(client)).filter((name) => name !== "Setting")) {
    const { rowCount } = await client.query(`SELECT FROM ${escapeIdentifier(table)} LIMIT 1`);
    if (!rowCount) continue;
    throw new Problem(
      "conflict",
      "This database holds data, so nothing was restored. To replace all of it, add --force.",
    );
  }
}

/** Tables may then come in any order. Adding the keys again checks every reference. */
async function withoutForeignKeys<T>(client: ClientBase, work: () => Promise<T>): Promise<T> {
  const { rows: keys } = await client.query<{ drop: string; add: string }>(
    `SELECT format('ALTER TABLE %I DROP CONSTRAINT %I', relname, conname) AS drop,
            format('ALTER TABLE %I ADD CONSTRAINT %I %s', relname, conname, pg_get_constraintdef(k.oid)) AS add
     FROM pg_constraint k JOIN pg_class t ON t.oid = conrelid
     WHERE contype = 'f' AND relname = ANY ($1) AND pg_table_is_visible(t.oid)`,
    [await ownTables(client)],
  );
  for (const { drop } of keys) await client.query(drop);
  const result = await work();
  for (const { add } of keys) await client.query(add);
  return result;
}

async function insertAll(
  client: ClientBase,
  records: AsyncIterable<Batch | Trailer>,
): Promise<number> {
  let rowCount = 0;
  let trailer: Trailer | undefined;
  for await (const record of records) {
    if ("table" in record) rowCount += await insert(client, record);
    else trailer = record;
  }
  if (trailer?.rowCount !== rowCount) {
    throw new Problem("invalid", "This backup is cut short, so nothing was restored.");
  }
  for (const { name, value } of trailer.sequences) {
    await client.query("SELECT setval(quote_ident($1), $2)", [name, value]);
  }
  return rowCount;
}

async function insert(client: ClientBase, { table, columns, rows }: Batch): Promise<number> {
  const types = new Map((await columnsOf(client, table)).map(({ name, type }) => [name, type]));
  const values = columns.map((name, index) => `(cells ->> ${index})::${types.get(name)}`);
  await client.query(
    `INSERT INTO ${escapeIdentifier(table)} (${columns.map(escapeIdentifier).join()})
     SELECT ${values.join()} FROM jsonb_array_elements($1) cells`,
    [JSON.stringify(rows)],
  );
  return rows.length;
}
