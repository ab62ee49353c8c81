import type { PostgresClient } from "@prisma/orm-postgres/runtime";
import type { Pool } from "pg";
import { singleton } from "@/lib/runtime/singleton";
import type { Contract } from "./generated/contract.d";

/** Prisma's collections, one a model. */
export type Db = PostgresClient<Contract>["orm"]["public"];

/** The same inside a transaction, with a tag for other statements that resolves to their row count. */
export type Tx = Db & {
  execute(text: TemplateStringsArray, ...values: (string | number)[]): Promise<number>;
};

export interface Connection {
  prisma: PostgresClient<Contract>;
  pool: Pool;
}

/** Set by `openDatabase`, so that code which only queries does not bundle the drivers. */
export const opened = singleton<{ connection?: Connection }>("database", () => ({}));

function connection(): Connection {
  if (!opened.connection) throw new Error("The database is not open.");
  return opened.connection;
}

/** Embedded Postgres has one connection: using this inside a transaction waits for ever. */
export function db(): Db {
  return connection().prisma.orm.public;
}

export function transaction<T>(work: (tx: Tx) => Promise<T>): Promise<T> {
  return connection().prisma.transaction((tx) => {
    const execute: Tx["execute"] = async (text, ...values) =>
      (
        await tx.execute(
          tx.raw
            .sql(text, ...values)
            .affectedCount()
            .build(),
        )
      ).affectedRows;
    return work(Object.create(tx.orm.public, { execute: { value: execute } }) as Tx);
  });
}

/** The pool under `db()`, for plain SQL. */
export function pool(): Pool {
  return connection().pool;
}
