import sql from "sql-template-tag";
import type { Actor } from "@/lib/access/actor";
import { publish } from "@/lib/db/bus";
import { db } from "@/lib/db/client";
import { query } from "@/lib/db/query";
import type { Review } from "@/lib/db/rows";
import { type Change, commitChanges } from "../change-review";
import { loadState } from "../read-state";
import { closeRound } from "./close-round";
import { outcomeOf, type Tally } from "./round-rules";

/**
 * Call it once the actor has changed whom, or how many approvals, these reviews wait for.
 * A round that lacks nothing now closes, even in a review that the actor cannot see.
 */
export async function settleRounds(actor: Actor, reviewIds: string[]): Promise<void> {
  for (const id of reviewIds) publish("review", id);
  const judged = await query<{ id: string }>(sql`
    SELECT id FROM "Review" r
    WHERE id = ANY(${reviewIds}) AND status = 'open' AND "deletedAt" IS NULL
      AND EXISTS (SELECT FROM "Verdict" WHERE "reviewId" = r.id AND "roundNumber" = r.round)`);
  for (const where of judged)
    await commitChanges(
      actor,
      () => db().Review.firstOrThrow(where),
      async (review) => closeIfComplete(actor, review, await loadState(review)),
    );
}

export async function closeIfComplete(
  actor: Actor,
  review: Review,
  tally: Tally,
): Promise<Change[]> {
  const outcome = review.status === "open" && outcomeOf(tally, false);
  return outcome ? [await closeRound(actor, review, tally, outcome)] : [];
}
