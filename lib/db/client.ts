import type { Pool } from "pg";
import { singleton } from "@/lib/runtime/singleton";
import type { Prisma, PrismaClient } from "./generated/client";

/** The client inside `db().$transaction`. `db()` itself is one too. */
export type Tx = Prisma.TransactionClient;

export interface Connection {
  prisma: PrismaClient;
  pool: Pool;
}

/** Set by `openDatabase`, so that code which only queries does not bundle the drivers. */
export const opened = singleton<{ connection?: Connection }>("database", () => ({}));

function connection(): Connection {
  if (!opened.connection) throw new Error("The database is not open.");
  return opened.connection;
}

/** Embedded Postgres has one connection: using this inside a transaction waits for ever. */
export function db(): PrismaClient {
  return connection().prisma;
}

/** The pool under `db()`, for hot paths. */
export function pool(): Pool {
  return connection().pool;
}
