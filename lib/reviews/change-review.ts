import { type Actor, identityOf } from "@/lib/access/actor";
import { authorizeReview, type ReviewAction } from "@/lib/access/policy";
import { publish } from "@/lib/db/bus";
import { transaction, type Tx } from "@/lib/db/client";
import type { Review } from "@/lib/db/rows";
import { announceEvents, type NewEvent, writeEvents } from "./events";

export interface Change {
  /** New values for the review's own row. */
  data?: Partial<Review>;
  write?: (tx: Tx) => Promise<unknown>;
  events: NewEvent[];
}

/**
 * Changes a review's versions, rounds, verdicts or reviewers, one change at a time across all
 * processes. `prepare` holds no lock, so it may read the room and parse; if another change gets in
 * first, it runs again on what that one left. With no changes, nothing is written.
 */
export function changeReview(
  actor: Actor,
  action: ReviewAction,
  reviewId: string,
  prepare: (review: Review) => Promise<Change[]>,
): Promise<Review> {
  const load = async (): Promise<Review> => (await authorizeReview(actor, action, reviewId)).review;
  return commitChanges(actor, load, prepare);
}

/** `changeReview` without the policy, for what follows from another act that it has allowed. */
export async function commitChanges(
  actor: Actor,
  load: () => Promise<Review>,
  prepare: (review: Review) => Promise<Change[]>,
): Promise<Review> {
  for (;;) {
    const review = await load();
    const { id: reviewId, revision } = review;
    const changes = await prepare(review);
    if (changes.length === 0) return review;

    const events = changes.flatMap((change) => change.events);
    const data: Partial<Review> = { revision: revision + 1, activityAt: new Date() };
    for (const change of changes) Object.assign(data, change.data);
    const changed = await transaction(async (tx) => {
      const [updated] = await tx.Review.where({ id: reviewId, revision }).updateAll(data);
      if (!updated) return undefined;
      for (const change of changes) await change.write?.(tx);
      await writeEvents(tx, reviewId, identityOf(actor), events);
      return updated;
    });
    if (!changed) continue;

    publish("review", reviewId);
    announceEvents(reviewId, events);
    return changed;
  }
}

/** A round with no verdicts, on the newest version or on one that is being added. */
export function newRound(review: Review, version = review.version): Change {
  const number = review.round + 1;
  return {
    data: { status: "open", round: number, version, archivedAt: null },
    write: (tx) => tx.Round.create({ reviewId: review.id, number, version }),
    events: [],
  };
}
