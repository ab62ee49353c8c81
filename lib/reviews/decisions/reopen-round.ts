import type { Actor } from "@/lib/access/actor";
import type { Review } from "@/lib/db/rows";
import { type Change, changeReview, newRound } from "../change-review";

/** Opens a new round on the same version. The decision stays on record. Twice is as once. */
export function reopenRound(actor: Actor, { id }: { id: string }): Promise<Review> {
  return changeReview(actor, "decide", id, async (review) =>
    review.status === "open" ? [] : [reopening(review, { resubmitted: false })],
  );
}

export function reopening(review: Review, { resubmitted }: { resubmitted: boolean }): Change {
  const detail = { version: review.version, round: review.round + 1, resubmitted };
  return { ...newRound(review), events: [{ type: "round.reopened", detail }] };
}
