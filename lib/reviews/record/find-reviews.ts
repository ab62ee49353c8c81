/** Picks the reviews of a page, latest activity first. Conditions are on `"Review" r`. */
import { db } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";
import { catchUp } from "./search/indexer";
import { matchesSql, mayMatchSql, type Search } from "./search/search";

const LATEST_FIRST = Prisma.sql`ORDER BY r."activityAt" DESC, r.id`;

/** A common word fills its page from this many reviews, and the rest need no look. */
const LATEST = 300;

export interface Position {
  id: string;
  activityAt: Date;
}

export function after({ id, activityAt: at }: Position): Prisma.Sql {
  return Prisma.sql`r."activityAt" <= ${at} AND (r."activityAt" < ${at} OR r.id > ${id})`;
}

export function findReviews(where: Prisma.Sql, limit: number): Promise<Position[]> {
  return db().$queryRaw`
    SELECT r.id, r."activityAt" FROM "Review" r WHERE ${where} ${LATEST_FIRST} LIMIT ${limit}`;
}

export async function searchReviews(
  where: Prisma.Sql,
  limit: number,
  search: Search,
): Promise<Position[]> {
  const latest = await findReviews(where, LATEST);
  const found = await searchAmong(
    Prisma.sql`r.id = ANY(${latest.map(({ id }) => id)})`,
    limit,
    search,
  );
  if (found.length === limit || latest.length < LATEST) return found;
  const earlier = Prisma.sql`${where} AND ${after(latest.at(-1)!)}`;
  return [...found, ...(await searchAmong(earlier, limit - found.length, search))];
}

async function searchAmong(where: Prisma.Sql, limit: number, search: Search): Promise<Position[]> {
  await catchUp(where);
  // OFFSET 0 keeps the costly test out of the subquery, so that it runs after the sort.
  return db().$queryRaw`
    SELECT * FROM (
      SELECT r.id, r."activityAt" FROM "Review" r
      WHERE ${where} AND ${mayMatchSql(search)} ${LATEST_FIRST} OFFSET 0
    ) r
    WHERE ${matchesSql(search)} ${LATEST_FIRST} LIMIT ${limit}`;
}
