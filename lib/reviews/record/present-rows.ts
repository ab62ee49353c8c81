import sql from "sql-template-tag";
import type { Actor } from "@/lib/access/actor";
import { allowedActions } from "@/lib/access/policy";
import { db } from "@/lib/db/client";
import { query } from "@/lib/db/query";
import type { Role } from "@/lib/db/rows";
import { summarizeReview } from "../present-review";
import { AGENT_WAITING, unreadBy, waitingFor } from "./conditions";
import type { ListedReview } from "./listed-review";

/** A member whom the policy has allowed to list reviews. */
export interface Lister {
  actor: Actor;
  userId: string;
  role: Role;
  origin: string;
}

type Extras = Pick<ListedReview, "id" | "owner" | "unread" | "waitingForMe" | "agentWaiting"> & {
  files: ListedReview["files"] | null;
};

/** In the order of `ids`. */
export async function presentRows(
  { actor, userId, role, origin }: Lister,
  ids: string[],
  options: { files: boolean },
): Promise<ListedReview[]> {
  if (ids.length === 0) return [];
  const files = sql`(SELECT files FROM "Version" WHERE "reviewId" = r.id AND number = r.version)`;
  const [reviews, extras] = await Promise.all([
    db()
      .Review.where(({ id }) => id.in(ids))
      .all(),
    query<Extras>(sql`
      SELECT r.id, json_build_object('id', u.id, 'name', u.name) AS owner,
        (${unreadBy(userId)}) IS TRUE AS unread,
        ${waitingFor(userId)} IS TRUE AS "waitingForMe",
        ${AGENT_WAITING} IS TRUE AS "agentWaiting",
        ${options.files ? files : sql`NULL`} AS files
      FROM unnest(${ids}::text[]) WITH ORDINALITY AS wanted(id, position)
      JOIN "Review" r USING (id) JOIN "User" u ON u.id = r."ownerId"
      ORDER BY position`),
  ]);
  const byId = new Map(reviews.map((review) => [review.id, review]));
  return extras.flatMap((extra) => {
    const review = byId.get(extra.id);
    if (!review) return [];
    return {
      ...summarizeReview(review, origin),
      ...extra,
      files: extra.files ?? undefined,
      project: review.project,
      branch: review.branch,
      tags: [...review.tags],
      restricted: review.restricted,
      archived: review.archivedAt !== null,
      activityAt: review.activityAt.getTime(),
      can: allowedActions(actor, role, review),
    };
  });
}
