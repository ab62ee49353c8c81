/**
 * No write waits for the index, or even tells it. A review is stale while its counters differ from
 * those that were indexed. A search first indexes what is stale, and a sweep keeps that little.
 */
import { setTimeout } from "node:timers/promises";
import sql, { type Sql } from "sql-template-tag";
import { query } from "@/lib/db/query";
import { log } from "@/lib/runtime/log";
import { indexReview } from "./index-review";

const SWEEP_MS = 3_000;
/** Enough to keep up with a bulk import, which leaves a lone worker few turns. */
const AT_ONCE = 4;

/** Each `"Review" r` with its `"SearchIndex" i`. */
export const WITH_INDEX = sql`"Review" r LEFT JOIN "SearchIndex" i ON i."reviewId" = r.id
  LEFT JOIN (SELECT "reviewId", count(*) FROM "Clearance" GROUP BY 1) c ON c."reviewId" = r.id`;

/** A condition on those. */
export const IS_STALE = sql`(r."roomSeq", r.version, r.erasures, r.title, coalesce(c.count, 0))
  IS DISTINCT FROM (i."roomSeq", i.version, i.erasures, i.title, i.clearances)`;

/** Indexes the stale reviews among those that `where`, a condition on `"Review" r`, picks. */
export async function catchUp(where: Sql, signal?: AbortSignal): Promise<void> {
  const stale = await query<{ id: string }>(
    sql`SELECT r.id FROM ${WITH_INDEX} WHERE ${where} AND ${IS_STALE}`,
  );
  const queue = stale.values();
  async function work(): Promise<void> {
    for (const { id } of queue) if (!signal?.aborted) await indexReview(id);
  }
  await Promise.all(Array.from({ length: AT_ONCE }, work));
}

/** Returns the function that stops it. */
export function startIndexer(): () => Promise<void> {
  const aborter = new AbortController();
  const { signal } = aborter;
  const sweeping = (async () => {
    while (await setTimeout(SWEEP_MS, true, { signal }).catch(() => false)) {
      // A room in use would be stale again at once.
      const quiet = sql`r."activityAt" < ${new Date(Date.now() - SWEEP_MS)}`;
      await catchUp(quiet, signal).catch((err: unknown) => log.warn({ err }, "indexing failed"));
    }
  })();
  return () => {
    aborter.abort();
    return sweeping;
  };
}
