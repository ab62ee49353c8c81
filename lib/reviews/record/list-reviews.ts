import sql, { type Sql, join } from "sql-template-tag";
import type { Actor } from "@/lib/access/actor";
import { allowedActions, authorizeWorkspace, visibleReviewsSql } from "@/lib/access/policy";
import { ACTIVE, NOT_BINNED, waitingView } from "./conditions";
import { after, findReviews, searchReviews } from "./find-reviews";
import type { ListQuery } from "./list-query";
import type { ListedReview } from "./listed-review";
import { type Lister, presentRows } from "./present-rows";
import { findHits } from "./search/hits";
import { searchFor } from "./search/search";

const PAGE_SIZE = 30;

export interface ReviewList {
  reviews: ListedReview[];
  nextCursor: string | null;
}

/** Latest activity first. `origin` is the address that links start with. */
export async function listReviews(
  actor: Actor,
  query: ListQuery,
  origin: string,
): Promise<ReviewList> {
  const lister = { actor, origin, ...(await authorizeWorkspace(actor, "list-reviews")) };
  const { q, limit = PAGE_SIZE, files = true } = query;
  const search = q?.trim() ? searchFor(actor, q) : undefined;
  const where = join(conditionsOf(lister, query, search !== undefined), " AND ");

  const rows = await (search
    ? searchReviews(where, limit + 1, search)
    : findReviews(where, limit + 1));
  const ids = rows.slice(0, limit).map(({ id }) => id);
  const [reviews, hits] = await Promise.all([
    presentRows(lister, ids, { files }),
    search && findHits(search, ids, origin),
  ]);
  const last = rows.length > limit && rows[limit - 1];
  return {
    reviews: reviews.map((review) => ({ ...review, hit: hits?.get(review.id) })),
    nextCursor: last ? `${last.activityAt.getTime()}_${last.id}` : null,
  };
}

function conditionsOf(lister: Lister, query: ListQuery, searching: boolean): Sql[] {
  const { view = "all", status, project, tag, cursor } = query;
  const listed = searching ? NOT_BINNED : ACTIVE;
  const views = {
    all: listed,
    mine: sql`${listed} AND r."ownerId" = ${lister.userId}`,
    waiting: waitingView(lister.userId),
    archived: sql`${NOT_BINNED} AND r."archivedAt" IS NOT NULL`,
    bin: inBinOf(lister),
  };
  const conditions = [visibleReviewsSql(lister.actor), views[view]];
  if (status) conditions.push(sql`r.status = ${status}::"ReviewStatus"`);
  if (project) conditions.push(sql`r.project = ${project}`);
  if (tag) conditions.push(sql`${tag} = ANY(r.tags)`);
  if (cursor) {
    const [time, id] = cursor.split(/_(.*)/);
    conditions.push(after({ id: id!, activityAt: new Date(Number(time)) }));
  }
  return conditions;
}

/** Someone's bin holds the deleted reviews that they may restore or erase. */
export function inBinOf({ actor, role, userId }: Omit<Lister, "origin">): Sql {
  const mayDelete = (ownerId: string): boolean =>
    allowedActions(actor, role, { ownerId }).includes("delete");
  return sql`r."deletedAt" IS NOT NULL AND CASE WHEN r."ownerId" = ${userId}
    THEN ${mayDelete(userId)}::boolean ELSE ${mayDelete("")}::boolean END`;
}
