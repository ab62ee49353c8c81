import { publish } from "@/lib/db/bus";
import type { Tx } from "@/lib/db/client";
import type { AuthorIdentity } from "@/lib/model/entry";
import type { Outcome, VerdictKind } from "./review-state";

/** The `detail` of each event that a review's commands write. It never holds a version's text. */
export interface ReviewEventDetails {
  /** Version 1 is the review's creation. `acceptedEdits` counts the notes that it was made from. */
  "version.added": { version: number; acceptedEdits?: number };
  "version.erased": { version: number };
  "review.requested": { reviewers: { id: string; name: string }[] };
  "review.withdrawn": { reviewer: { id: string; name: string } };
  "verdict.given": { version: number; round: number; verdict: VerdictKind };
  "round.decided": { version: number; round: number; outcome: Outcome };
  /** `resubmitted`: the agent sent the same text again, rather than the owner reopening it. */
  "round.reopened": { version: number; round: number; resubmitted: boolean };
}

export type NewEvent = {
  [Type in keyof ReviewEventDetails]: { type: Type; detail: ReviewEventDetails[Type] };
}[keyof ReviewEventDetails];

function isNews(event: NewEvent): boolean {
  if (event.type === "version.added") return event.detail.version > 1;
  return ["review.requested", "round.decided", "round.reopened"].includes(event.type);
}

export async function writeEvents(
  tx: Tx,
  reviewId: string,
  by: AuthorIdentity,
  events: NewEvent[],
): Promise<void> {
  await tx.Event.createAndCount(
    events.map((event) => ({
      reviewId,
      // Not the start of the transaction: a visit during a long one would hide the news.
      at: new Date(),
      actorId: by.id,
      type: event.type,
      // `by` is stored because someone who only uses the API has no entry in the room.
      detail: { ...event.detail, by },
      notify: isNews(event),
    })),
  );
}

/** Call it after the commit. */
export function announceEvents(reviewId: string, events: NewEvent[]): void {
  if (events.some(isNews)) publish("events", reviewId);
}
