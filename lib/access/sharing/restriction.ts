import { publish } from "@/lib/db/bus";
import { db, transaction } from "@/lib/db/client";
import { count } from "@/lib/db/query";
import { Problem } from "@/lib/model/problem";
import { settleRounds } from "@/lib/reviews/decisions/settle-rounds";
import type { Actor } from "../actor";
import { authorizeReview } from "../policy";
import { dropReviewers } from "./drop-reviewers";

export interface Restriction {
  workspaceId: string;
  restricted: boolean;
  people: { id: string; name: string; email: string; owner: boolean; granted: boolean }[];
}

/** Everyone in the review's workspace, and who of them is named on it. */
export async function readRestriction(actor: Actor, reviewId: string): Promise<Restriction> {
  const { review } = await authorizeReview(actor, "manage-access", reviewId);
  const grants = await db().ReviewGrant.where({ reviewId }).all();
  const granted = new Set(grants.map(({ userId }) => userId));
  const users = await db()
    .User.where(({ memberships }) => memberships.some({ workspaceId: review.workspaceId }))
    .select("id", "name", "email")
    .orderBy(({ name }) => name.asc())
    .all();
  const people = users.map((user) => {
    const owner = user.id === review.ownerId;
    return { ...user, owner, granted: owner || granted.has(user.id) };
  });
  return { workspaceId: review.workspaceId, restricted: review.restricted, people };
}

/** The owner always sees it, and so does whoever restricts it. */
export async function setRestriction(
  actor: Actor,
  { id: reviewId, restricted, userIds }: { id: string; restricted: boolean; userIds: string[] },
): Promise<void> {
  const { review } = await authorizeReview(actor, "manage-access", reviewId);
  const self = actor.kind === "user" ? [actor.userId] : [];
  const named = restricted ? [...new Set([...userIds, ...self])] : [];
  const members = await count(
    db()
      .Membership.where({ workspaceId: review.workspaceId })
      .where(({ userId }) => userId.in(named)),
  );
  if (members < named.length)
    throw new Problem("invalid", "Only people in the review's workspace can be named on it.");

  const dropped = await transaction(async (tx) => {
    await tx.Review.where({ id: reviewId }).updateAndCount({ restricted });
    await tx.ReviewGrant.where({ reviewId }).deleteAndCount();
    await tx.ReviewGrant.createAndCount(named.map((userId) => ({ reviewId, userId })));
    if (!restricted) return [];
    return dropReviewers(tx, { id: reviewId }, { allBut: [...named, review.ownerId] });
  });
  publish("access", reviewId);
  publish("review", reviewId);
  await settleRounds(actor, dropped);
}
