import sql, { type Sql } from "sql-template-tag";

/** The last of them is about a day and a half after the first. */
export const MAX_ATTEMPTS = 14;

/**
 * When to try again after `attempts` earlier failures. It is written before the attempt, which
 * claims the row from other processes and leaves it due again if this one dies.
 */
export function retryTimeSql(attempts: Sql): Sql {
  return sql`now() + interval '15 seconds' * power(2, ${attempts})`;
}
