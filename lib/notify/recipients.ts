import sql from "sql-template-tag";
import { audienceOf } from "@/lib/access/audience";
import { query } from "@/lib/db/query";
import type { Event } from "@/lib/db/rows";
import type { EventDetail, Reason } from "./news";

/** Who should hear of an event, and why. Never its actor, nor anyone who may not see the review. */
export async function recipientsOf(event: Event): Promise<Map<string, Reason>> {
  const { reviewId, type, actorId } = event;
  const { thread, mentions = [], reviewers = [] } = (event.detail ?? {}) as EventDetail;
  const reasons = new Map<string, Reason>();
  const tell = (ids: string[], reason: Reason): void =>
    ids.forEach((id) => reasons.set(id, reason));

  if (type === "review.requested")
    tell(
      reviewers.map(({ id }) => id),
      "requested",
    );
  if (type === "version.added" || type === "round.reopened")
    tell(await involvedIn(reviewId), "version");
  if (type === "round.decided") tell(await involvedIn(reviewId), "decision");
  if (type === "reply.added" && thread) tell(await othersIn(event, thread), "reply");
  tell(mentions, "mention");
  reasons.delete(actorId);
  if (reasons.size === 0) return reasons;

  const audience = new Set((await audienceOf({ id: reviewId })).map(({ id }) => id));
  return new Map([...reasons].filter(([id]) => audience.has(id)));
}

/** The owner, the reviewers, and whoever has given a verdict or written something. */
async function involvedIn(reviewId: string): Promise<string[]> {
  const rows = await query<{ id: string }>(sql`
    SELECT "ownerId" AS id FROM "Review" WHERE id = ${reviewId}
    UNION SELECT "userId" FROM "Reviewer" WHERE "reviewId" = ${reviewId}
    UNION SELECT "userId" FROM "Verdict" WHERE "reviewId" = ${reviewId}
    UNION SELECT author FROM "Entry" WHERE "reviewId" = ${reviewId} AND kind <> 'reaction'`);
  return rows.map(({ id }) => id);
}

/** A thread's other writers. An agent has no inbox, so the person whom it acts for stands in. */
async function othersIn({ reviewId, actorId }: Event, thread: string): Promise<string[]> {
  const rows = await query<{ id: string }>(sql`
    SELECT DISTINCT coalesce(a.value #>> '{profile,sponsor,id}', e.author) AS id
    FROM "Entry" e
    LEFT JOIN "Entry" a ON a."reviewId" = e."reviewId" AND a.id = 'author:' || e.author
      AND a.value #>> '{profile,kind}' = 'agent'
    WHERE e."reviewId" = ${reviewId} AND e.author <> ${actorId}
      AND (e.id = ${thread} OR (e.kind = 'reply' AND e.value->>'thread' = ${thread}))`);
  return rows.map(({ id }) => id);
}
