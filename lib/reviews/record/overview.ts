import { z } from "zod";
import sql from "sql-template-tag";
import { query } from "@/lib/db/query";
import type { Actor } from "@/lib/access/actor";
import { authorizeWorkspace, visibleReviewsSql } from "@/lib/access/policy";
import { AGENT_WAITING, NOT_BINNED, waitingView } from "./conditions";
import { findReviews } from "./find-reviews";
import { ListedReview } from "./listed-review";
import { presentRows } from "./present-rows";

const MAX_URGENT = 20;

export const Overview = z.object({
  /** The caller's own reviews that an agent is waiting on. */
  urgent: z.array(ListedReview),
  /** The length of the `waiting` view. */
  waiting: z.int(),
  canCreate: z.boolean(),
});
export type Overview = z.infer<typeof Overview>;

/** What the home page shows above its list. */
export async function getOverview(actor: Actor, origin: string): Promise<Overview> {
  const lister = { actor, origin, ...(await authorizeWorkspace(actor, "list-reviews")) };
  const visible = sql`${visibleReviewsSql(actor)} AND ${NOT_BINNED}`;
  const [urgent, [counts]] = await Promise.all([
    findReviews(
      sql`${visible} AND r."ownerId" = ${lister.userId} AND ${AGENT_WAITING}`,
      MAX_URGENT,
    ),
    query<{ waiting: number }>(sql`SELECT count(*)::int AS waiting FROM "Review" r
      WHERE ${visible} AND ${waitingView(lister.userId)}`),
  ]);
  const ids = urgent.map(({ id }) => id);
  return {
    urgent: await presentRows(lister, ids, { files: false }),
    waiting: counts!.waiting,
    canCreate: await authorizeWorkspace(actor, "create-review").then(Boolean, () => false),
  };
}
