/** Picks the reviews of a page, latest activity first. Conditions are on `"Review" r`. */
import sql, { type Sql } from "sql-template-tag";
import { query } from "@/lib/db/query";
import { catchUp, IS_STALE, WITH_INDEX } from "./search/indexer";
import { matchesSql, mayMatchSql, type Search } from "./search/search";

const LATEST_FIRST = sql`ORDER BY r."activityAt" DESC, r.id`;

/** A common word fills its page from this many reviews, and the rest need no look. */
const LATEST = 300;

export interface Position {
  id: string;
  activityAt: Date;
}

export function after({ id, activityAt: at }: Position): Sql {
  return sql`r."activityAt" <= ${at} AND (r."activityAt" < ${at} OR r.id > ${id})`;
}

export function findReviews(where: Sql, limit: number): Promise<Position[]> {
  return query(sql`
    SELECT r.id, r."activityAt" FROM "Review" r WHERE ${where} ${LATEST_FIRST} LIMIT ${limit}`);
}

export async function searchReviews(
  where: Sql,
  limit: number,
  search: Search,
): Promise<Position[]> {
  const [boundary] = await query<Position>(sql`
    SELECT r."activityAt" FROM "Review" r WHERE ${where} ${LATEST_FIRST} OFFSET ${LATEST} LIMIT 1`);
  if (boundary) {
    const latest = sql`${where} AND r."activityAt" > ${boundary.activityAt}`;
    const found = await searchAmong(latest, limit, search);
    if (found.length === limit) return found;
  }
  return searchAmong(where, limit, search);
}

/** Usually the index is current, and one pass over the reviews both shows that and searches. */
async function searchAmong(where: Sql, limit: number, search: Search): Promise<Position[]> {
  // OFFSET 0 keeps the costly test out of the subquery, so that it runs after the sort.
  const find = (stale: Sql) =>
    query<Position & { stale: boolean }>(sql`
      SELECT * FROM (
        SELECT r.id, r."activityAt", ${stale} AS stale FROM ${WITH_INDEX}
        WHERE ${where} AND (${stale} OR ${mayMatchSql(search)}) ${LATEST_FIRST} OFFSET 0
      ) r
      WHERE stale OR (${matchesSql(search)}) ${LATEST_FIRST} LIMIT ${limit}`);

  const found = await find(IS_STALE);
  if (!found.some(({ stale }) => stale)) return found;
  await catchUp(where);
  return find(sql`false`);
}
