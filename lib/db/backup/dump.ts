import { type ClientBase, escapeIdentifier, type Pool } from "pg";
import { Problem } from "@/lib/model/problem";
import { appliedMigrations, readMigrations, refuseNewer } from "../migrate";
import { columnsOf, ownTables } from "./catalog";
import { type Batch, FORMAT, toLine, type Trailer } from "./format";

const BATCH_BYTES = 2_000_000;

/** The lines of a backup, all read from one snapshot. */
export async function* dump(pool: Pool): AsyncGenerator<string> {
  const client = await pool.connect();
  try {
    await client.query(`
      BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY;
      SET LOCAL datestyle = ISO;
      SET LOCAL synchronize_seqscans = off`);
    const migrations = await appliedMigrations(client);
    if (migrations.length === 0) throw new Problem("not-found", "This database is not Planroom's.");
    refuseNewer("This database", migrations, readMigrations());
    yield toLine({ format: FORMAT, createdAt: new Date().toISOString(), migrations });

    const tables = await ownTables(client);
    let rowCount = 0;
    for (const table of tables) {
      for await (const batch of batchesOf(client, table)) {
        rowCount += batch.rows.length;
        yield toLine(batch);
      }
    }
    yield toLine({ sequences: await sequencesOf(client, tables), rowCount });
  } finally {
    client.release(true);
  }
}

/** Batches are of about equal size, not count: a row may be 20 bytes or a diff of 20 MiB. */
async function* batchesOf(client: ClientBase, table: string): AsyncGenerator<Batch> {
  const columns = await columnsOf(client, table);
  const from = escapeIdentifier(table);
  const sizes = columns.map(({ name, type }) => {
    const value = escapeIdentifier(name) + (type === "bytea" ? "" : "::text");
    return `coalesce(octet_length(${value}), 0) + 8`;
  });
  const { rows: batches } = await client.query<{ count: string }>(`
    SELECT count(*) FROM (
      SELECT sum(${sizes.join(" + ")}) OVER (ROWS UNBOUNDED PRECEDING) / ${BATCH_BYTES} AS batch
      FROM ${from}
    ) numbered GROUP BY batch ORDER BY batch`);

  const names = columns.map(({ name }) => name);
  const values = names.map((name) => `${escapeIdentifier(name)}::text`);
  await client.query(`DECLARE backup NO SCROLL CURSOR FOR SELECT ${values.join()} FROM ${from}`);
  for (const { count } of batches) {
    const { rows } = await client.query({ text: `FETCH ${count} backup`, rowMode: "array" });
    yield { table, columns: names, rows };
  }
  await client.query("CLOSE backup");
}

async function sequencesOf(client: ClientBase, tables: string[]): Promise<Trailer["sequences"]> {
  const { rows } = await client.query<{ name: string; value: string }>(
    `SELECT sequencename AS name, last_value AS value FROM pg_sequences
     WHERE schemaname = current_schema() AND last_value IS NOT NULL
       AND split_part(sequencename, '_', 1) = ANY ($1) ORDER BY 1`,
    [tables],
  );
  return rows;
}
