import { type Actor, identityOf } from "@/lib/access/actor";
import { authorizeReview } from "@/lib/access/policy";
import { publish } from "@/lib/db/bus";
import { db } from "@/lib/db/client";
import type { Review } from "@/lib/db/generated/client";
import { Problem } from "@/lib/model/problem";

/** An agent says that it has a round's decision. A reply that was merely sent may have been lost. */
export async function confirmDelivery(
  actor: Actor,
  { id, round }: { id: string; round: number },
): Promise<void> {
  const { review } = await authorizeReview(actor, "add-version", id);
  const decided = await db().round.findFirst({
    where: { reviewId: id, number: round, decision: { isNot: null } },
  });
  if (!decided) throw new Problem("not-found", `Round ${round} has no decision.`);

  // A teammate who merely follows the review must not use up the decision that its agent missed.
  const { id: authorId, sponsor } = identityOf(actor);
  const theirVersion = { reviewId: id, number: decided.version, authorId };
  const forOwner = (sponsor?.id ?? authorId) === review.ownerId;
  if (forOwner || (await db().version.count({ where: theirVersion })))
    await markDelivered(id, round);
}

/** For a client that does not confirm, fetching is delivery. A conversation's hook does confirm. */
export async function assumeDelivery(review: Review): Promise<void> {
  if (!(await db().conversation.count({ where: { reviewId: review.id } })))
    await markDelivered(review.id, review.round);
}

export async function hasReadRequestForChanges(review: Review): Promise<boolean> {
  if (review.status !== "changesRequested") return false;
  const where = { reviewId: review.id, roundNumber: review.round, deliveredAt: { not: null } };
  return (await db().decision.count({ where })) > 0;
}

async function markDelivered(reviewId: string, roundNumber: number): Promise<void> {
  const { count } = await db().decision.updateMany({
    where: { reviewId, roundNumber, deliveredAt: null },
    data: { deliveredAt: new Date() },
  });
  if (count > 0) publish("review", reviewId);
}
