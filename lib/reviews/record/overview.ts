import { z } from "zod";
import type { Actor } from "@/lib/access/actor";
import { authorizeWorkspace, visibleReviewsSql } from "@/lib/access/policy";
import { db } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";
import { ACTIVE, AGENT_WAITING, NOT_BINNED, waitingFor } from "./conditions";
import { findReviews } from "./list-reviews";
import { ListedReview } from "./listed-review";
import { presentRows } from "./present-rows";

const MAX_URGENT = 20;
const MAX_CHOICES = 500;

export const Overview = z.object({
  /** The caller's own reviews that an agent is waiting on. */
  urgent: z.array(ListedReview),
  /** The length of the `waiting` view. */
  waiting: z.int(),
  /** What the list can be filtered by: the most used, in alphabetical order. */
  projects: z.array(z.string()),
  tags: z.array(z.string()),
  canCreate: z.boolean(),
});
export type Overview = z.infer<typeof Overview>;

/** What the home page shows around its list. */
export async function getOverview(actor: Actor, origin: string): Promise<Overview> {
  const lister = { actor, origin, ...(await authorizeWorkspace(actor, "list-reviews")) };
  const visible = Prisma.sql`${visibleReviewsSql(actor)} AND ${NOT_BINNED}`;
  const [urgent, [counts], projects, tags] = await Promise.all([
    findReviews(
      Prisma.sql`${visible} AND r."ownerId" = ${lister.userId} AND ${AGENT_WAITING}`,
      MAX_URGENT,
    ),
    db().$queryRaw<[{ waiting: number }]>`SELECT count(*)::int AS waiting FROM "Review" r
      WHERE ${visible} AND ${ACTIVE} AND ${waitingFor(lister.userId)}`,
    valuesInUse(Prisma.sql`r.project`, visible),
    valuesInUse(Prisma.sql`unnest(r.tags)`, visible),
  ]);
  const ids = urgent.map(({ id }) => id);
  return {
    urgent: await presentRows(lister, ids, { files: false }),
    ...counts,
    projects,
    tags,
    canCreate: await authorizeWorkspace(actor, "create-review").then(Boolean, () => false),
  };
}

async function valuesInUse(column: Prisma.Sql, where: Prisma.Sql): Promise<string[]> {
  const rows = await db().$queryRaw<{ value: string }[]>`
    SELECT value FROM (SELECT ${column} AS value FROM "Review" r WHERE ${where}) used
    WHERE value <> '' GROUP BY value ORDER BY count(*) DESC, value LIMIT ${MAX_CHOICES}`;
  return rows.map(({ value }) => value).sort(new Intl.Collator("en").compare);
}
