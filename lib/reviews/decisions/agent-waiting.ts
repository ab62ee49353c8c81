/** "An agent is waiting" is a lease on the review's row, so it ends even if a process is killed. */
import { publish } from "@/lib/db/bus";
import { db } from "@/lib/db/client";
import type { Review } from "@/lib/db/rows";
import { log } from "@/lib/runtime/log";
import { isAgentWaiting } from "../read-state";

/** Time for an agent's next request to arrive, so that pages see no flicker between two. */
export const GRACE_MS = 3_000;

/** Returns the end of the lease. */
export async function markWaiting(review: Review, forMs: number): Promise<Date> {
  const until = new Date(Date.now() + forMs + 2 * GRACE_MS);
  await db()
    .Review.where({ id: review.id, status: "open" })
    .updateAndCount({ agentWaitingUntil: until });
  if (!isAgentWaiting(review)) publish("review", review.id);
  return until;
}

/** Does nothing if another request has renewed the lease. Any that still waits takes it up again. */
export function endWaiting(reviewId: string, until: Date, afterMs: number): void {
  const end = async (): Promise<void> => {
    const ended = await db()
      .Review.where({ id: reviewId, agentWaitingUntil: until })
      .updateAndCount({ agentWaitingUntil: null });
    if (ended > 0) publish("review", reviewId);
  };
  const failed = (err: unknown): void => log.debug({ err }, "a wait was left to expire");
  setTimeout(() => end().catch(failed), afterMs).unref();
}
