import { pool } from "@/lib/db/client";
import type { Prisma } from "@/lib/db/generated/client";

/** Straight to the driver: Prisma's own raw queries cost more than most of these do to run. */
export async function select<Row extends object>(sql: Prisma.Sql): Promise<Row[]> {
  return (await pool().query<Row>(sql.text, sql.values)).rows;
}
