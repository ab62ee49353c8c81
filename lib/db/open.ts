import postgres from "@prisma/orm-postgres/runtime";
import { contractFromJson } from "@prisma/orm-postgres/static";
import pg from "pg";
import { messageOf, Problem } from "@/lib/model/problem";
import type { Config } from "@/lib/runtime/config";
import { log } from "@/lib/runtime/log";
import { opened } from "./client";
import { startMaintenance } from "./embedded/maintenance";
import { startEmbedded } from "./embedded/start";
import type { Contract } from "./generated/contract.d";
import contractJson from "./generated/contract.json" with { type: "json" };
import { migrate } from "./migrate";
import { startRelay } from "./relay";

export type DatabaseConfig = Pick<Config, "PLANROOM_DATA_DIR"> &
  Partial<Pick<Config, "DATABASE_URL" | "DATABASE_LISTEN_URL" | "DATABASE_POOL_SIZE">>;

export interface Postgres {
  pool: pg.Pool;
  close(): Promise<void>;
}

const OLDEST_POSTGRES = 15;

/** Connects, migrates, and makes `db()` and the bus work. Resolves to a function that closes. */
export async function openDatabase(config: DatabaseConfig): Promise<() => Promise<void>> {
  const { pool, close } = await connectPostgres(config);
  try {
    await migrate(pool);
    const listenUrl = config.DATABASE_LISTEN_URL ?? config.DATABASE_URL;
    const stopUpkeep = listenUrl ? await startRelay(listenUrl) : startMaintenance(pool);
    const prisma = postgres({
      contract: contractFromJson<Contract>(contractJson),
      pg: pool,
      // `migrate` has checked the schema, by its own history.
      verifyContractSignature: false,
      transactionOptions: { timeout: 60_000 },
    });
    opened.connection = { prisma, pool };
    return async () => {
      await stopUpkeep();
      await close();
    };
  } catch (error) {
    await close();
    throw error;
  }
}

/** The configured database as it is, not migrated. */
export async function connectPostgres(config: DatabaseConfig): Promise<Postgres> {
  if (!config.DATABASE_URL) {
    const embedded = await startEmbedded(config.PLANROOM_DATA_DIR);
    // The idle connection is kept: there is only one, and nobody else wants it.
    const pool = createPool({ ...embedded.connection, max: 1, idleTimeoutMillis: 0 });
    return { pool, close: () => pool.end().then(embedded.stop) };
  }
  const pool = createPool({
    connectionString: config.DATABASE_URL,
    max: config.DATABASE_POOL_SIZE,
    application_name: "planroom",
    connectionTimeoutMillis: 15_000,
    // Compiling a query takes longer than any of ours runs. PgBouncer refuses it as an option.
    onConnect: (client) => client.query("SET jit = off"),
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
  });
  await checkServer(pool).catch(async (error: unknown) => {
    await pool.end();
    throw new Problem("unavailable", `DATABASE_URL cannot be used: ${messageOf(error)}`);
  });
  return { pool, close: () => pool.end() };
}

function createPool(options: pg.PoolConfig): pg.Pool {
  return (
    new pg.Pool(options)
      .on("error", (err) => log.warn({ err }, "lost an idle database connection"))
      // A connection in use reports its loss through its query. Unheard, the event ends the process.
      .on("connect", (client) => client.on("error", () => {}))
  );
}

async function checkServer(pool: pg.Pool): Promise<void> {
  const { rows } = await pool.query<{ major: number; encoding: string }>(
    `SELECT current_setting('server_version_num')::int / 10000 AS major,
            current_setting('server_encoding') AS encoding`,
  );
  const { major, encoding } = rows[0]!;
  if (major < OLDEST_POSTGRES) {
    throw new Error(`it is Postgres ${major}, and Planroom needs ${OLDEST_POSTGRES} or newer.`);
  }
  if (encoding !== "UTF8") throw new Error(`its encoding is ${encoding}, and Planroom needs UTF8.`);
}
