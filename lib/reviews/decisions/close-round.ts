import { type Actor, identityOf } from "@/lib/access/actor";
import type { Review } from "@/lib/db/rows";
import { Problem } from "@/lib/model/problem";
import { readEntries } from "@/lib/sync/entries";
import type { Change } from "../change-review";
import { digest } from "../digest";
import { clearForAgents } from "../guest-text";
import type { Outcome } from "../review-state";
import { entryIdsIn, gatherMaterial, writeFeedback } from "./material";
import type { Tally } from "./round-rules";

export interface Sending {
  /** The preview that the sender saw, if they name one. */
  previewHash?: string;
}

/** With no `sending`, the round closes by itself: nobody has read what guests wrote for the agent. */
export async function closeRound(
  actor: Actor,
  review: Review,
  { verdicts }: Tally,
  outcome: Outcome,
  sending?: Sending,
): Promise<Change> {
  const { id: reviewId, version, round } = review;
  const entries = await readEntries(reviewId);
  const material = await gatherMaterial(review, { entries, verdicts, throughMember: !!sending });
  const feedback = await writeFeedback(review, material);
  if (sending?.previewHash !== undefined && sending.previewHash !== digest(feedback))
    throw new Problem(
      "conflict",
      "The feedback has changed since your preview. Read it again, then send it.",
    );

  const approved = outcome === "approved";
  const sent = entryIdsIn(material);
  const data = {
    reviewId,
    roundNumber: round,
    approved,
    feedback,
    sent,
    material: JSON.stringify(material),
    deciderId: identityOf(actor).id,
    deciderName: actor.name,
  };
  return {
    data: { status: outcome, agentWaitingUntil: null },
    async write(tx) {
      await tx.Decision.createAndCount([data]);
      await clearForAgents(tx, reviewId, entries, sent);
    },
    events: [{ type: "round.decided", detail: { version, round, outcome } }],
  };
}
