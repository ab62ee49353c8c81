/** Throttles guessing. The counts live in Postgres, so more processes give no more tries. */
import sql from "sql-template-tag";
import { db } from "@/lib/db/client";
import { query } from "@/lib/db/query";
import { LIMITS } from "@/lib/model/limits";
import { Problem } from "@/lib/model/problem";
import { hashSecret } from "./secrets";

/**
 * Counts an attempt before it is judged, so that parallel guesses gain nothing. Call the result
 * if the attempt was right: only wrong ones add up.
 */
export async function countAttempt(
  activity: string,
  by: { address: string; account?: string },
): Promise<() => Promise<void>> {
  const keys: string[] = [];
  for (const kind of ["address", "account"] as const) {
    if (by[kind] === undefined) continue;
    const key = keyOf(activity, kind, by[kind]);
    keys.push(key);
    if ((await increment(key)) > LIMITS.signInsPerQuarterHour[kind])
      throw new Problem("rate-limited", "Too many attempts. Wait 15 minutes and try again.");
  }
  return async () => {
    await db()
      .Attempt.where(({ key }) => key.in(keys))
      .updateAndCount(({ count }, { fns }) => ({
        count: fns.raw`${count} - 1`.returns("pg/int4@1"),
      }));
  };
}

/** Lets someone back in whose account a stranger's guesses have locked. */
export async function forgetAttempts(activity: string, account: string): Promise<void> {
  await db()
    .Attempt.where({ key: keyOf(activity, "account", account) })
    .deleteAndCount();
}

/** Hashed, because people type passwords into the address field. */
function keyOf(activity: string, kind: string, id: string): string {
  return hashSecret(`${activity} ${kind} ${id}`);
}

async function increment(key: string): Promise<number> {
  const [row] = await query<{ count: number }>(sql`
    INSERT INTO "Attempt" AS a (key, count, "expiresAt")
    VALUES (${key}, 1, now() + interval '15 minutes')
    ON CONFLICT (key) DO UPDATE SET
      count = CASE WHEN a."expiresAt" > now() THEN a.count + 1 ELSE 1 END,
      "expiresAt" = CASE WHEN a."expiresAt" > now() THEN a."expiresAt" ELSE excluded."expiresAt" END
    RETURNING count`);
  return row!.count;
}
