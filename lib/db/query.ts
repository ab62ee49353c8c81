import type { Sql } from "sql-template-tag";
import { type Db, pool } from "./client";

/** For what Prisma's collections cannot express. A `bigint` column comes back as a string. */
export async function query<Row extends object>({ text, values }: Sql): Promise<Row[]> {
  return (await pool().query<Row>(text, values)).rows;
}

export async function count(collection: { aggregate: unknown }): Promise<number> {
  // Counting is the same for every model, which Prisma's types have no way to say.
  return (await (collection as Db["Setting"]).aggregate((of) => ({ rows: of.count() }))).rows;
}

/** Prisma gives each value a parameter, and a statement takes at most 65,535. */
const ROWS_AT_ONCE = 500;

/** Inserts any number of rows, but for those whose key is taken. Returns how many were new. */
export async function insertNew<Row>(
  collection: { createAndCount(rows: Row[], options: { onConflict: "skip" }): Promise<number> },
  rows: Row[],
): Promise<number> {
  let added = 0;
  for (let at = 0; at < rows.length; at += ROWS_AT_ONCE)
    added += await collection.createAndCount(rows.slice(at, at + ROWS_AT_ONCE), {
      onConflict: "skip",
    });
  return added;
}
