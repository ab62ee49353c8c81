import { type Actor, identityOf } from "@/lib/access/actor";
import { authorizeReview } from "@/lib/access/policy";
import { publish } from "@/lib/db/bus";
import { db } from "@/lib/db/client";
import { count } from "@/lib/db/query";
import type { Review } from "@/lib/db/rows";
import { Problem } from "@/lib/model/problem";

/** An agent says that it has a round's decision. A reply that was merely sent may have been lost. */
export async function confirmDelivery(
  actor: Actor,
  { id, round }: { id: string; round: number },
): Promise<void> {
  const { review } = await authorizeReview(actor, "add-version", id);
  const decided = await db()
    .Round.where(({ decision }) => decision.some())
    .first({ reviewId: id, number: round });
  if (!decided) throw new Problem("not-found", `Round ${round} has no decision.`);

  // A teammate who merely follows the review must not use up the decision that its agent missed.
  const { id: authorId, sponsor } = identityOf(actor);
  const theirVersion = { reviewId: id, number: decided.version, authorId };
  const forOwner = (sponsor?.id ?? authorId) === review.ownerId;
  if (forOwner || (await count(db().Version.where(theirVersion)))) await markDelivered(id, round);
}

/** For a client that does not confirm, fetching is delivery. A conversation's hook does confirm. */
export async function assumeDelivery(review: Review): Promise<void> {
  if (!(await count(db().Conversation.where({ reviewId: review.id }))))
    await markDelivered(review.id, review.round);
}

export async function hasReadRequestForChanges(review: Review): Promise<boolean> {
  if (review.status !== "changes-requested") return false;
  const decision = await db()
    .Decision.select("deliveredAt")
    .first({ reviewId: review.id, roundNumber: review.round });
  return Boolean(decision?.deliveredAt);
}

async function markDelivered(reviewId: string, roundNumber: number): Promise<void> {
  const changed = await db()
    .Decision.where({ reviewId, roundNumber, deliveredAt: null })
    .updateAndCount({ deliveredAt: new Date() });
  if (changed > 0) publish("review", reviewId);
}
