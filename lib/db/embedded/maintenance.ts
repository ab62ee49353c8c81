/** Embedded Postgres has no checkpointer and no autovacuum: left alone, it would only grow. */
import { escapeIdentifier, type Pool } from "pg";
import { log } from "@/lib/runtime/log";

const INTERVAL_MS = 5000;
const CHECKPOINT_BYTES = 16 * 1024 * 1024;

/** Returns the function that stops it. */
export function startMaintenance(pool: Pool): () => Promise<void> {
  let running: Promise<void> | undefined;
  const timer = setInterval(() => {
    running ??= maintain(pool)
      .catch((err: unknown) => log.error({ err }, "database maintenance failed"))
      .finally(() => (running = undefined));
  }, INTERVAL_MS).unref();
  return async () => {
    clearInterval(timer);
    await running;
  };
}

export async function maintain(pool: Pool): Promise<void> {
  // Autovacuum's own thresholds. Long values are in a table's TOAST table, which counts by itself.
  const { rows: tables } = await pool.query<{ name: string }>(`
    SELECT DISTINCT relname AS name FROM pg_class, unnest(ARRAY[oid, reltoastrelid]) part
    WHERE relkind = 'r' AND relnamespace = 'public'::regnamespace
      AND (pg_stat_get_dead_tuples(part) > 50 + 0.2 * pg_stat_get_live_tuples(part)
        OR pg_stat_get_mod_since_analyze(oid) > 50 + 0.1 * reltuples
        OR age(relfrozenxid) > 200000000)`);
  for (const { name } of tables) await pool.query(`VACUUM (ANALYZE) ${escapeIdentifier(name)}`);

  const { rowCount: due } = await pool.query(
    "SELECT FROM pg_control_checkpoint() WHERE pg_current_wal_insert_lsn() - redo_lsn > $1",
    [CHECKPOINT_BYTES],
  );
  if (due) await pool.query("CHECKPOINT");
}
