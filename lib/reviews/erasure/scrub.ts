import type { Actor } from "@/lib/access/actor";
import { db } from "@/lib/db/client";
import type { Review } from "@/lib/db/rows";
import { forgetReview } from "../cache";
import { type Change, changeReview } from "../change-review";
import { type Material, writeFeedback } from "../decisions/material";

/** What is left of the material of a decision on `version`; undefined if it is not affected. */
type Redact = (
  material: Material,
  round: { number: number; version: number },
) => Material | undefined;

interface Rewrite {
  roundNumber: number;
  feedback: string;
  material: string;
}

/**
 * An erasure's last step: writes the decisions again without the text, and drops what was derived
 * from it. As a change to the review, it makes a decision that was being prepared start over.
 */
export async function scrub(actor: Actor, reviewId: string, redact: Redact): Promise<void> {
  await changeReview(actor, "erase", reviewId, async (review) => {
    const rewrites = await rewriteDecisions(review, redact);
    const scrubbing: Change = {
      data: { erasures: review.erasures + 1 },
      async write(tx) {
        for (const { roundNumber, ...text } of rewrites)
          await tx.Decision.where({ reviewId, roundNumber }).updateAndCount(text);
        await tx.SearchIndex.where({ reviewId }).deleteAndCount();
      },
      events: [],
    };
    return [scrubbing];
  });
  forgetReview(reviewId);
}

async function rewriteDecisions(review: Review, redact: Redact): Promise<Rewrite[]> {
  const decisions = await db()
    .Decision.where({ reviewId: review.id })
    .select("material")
    .include("round")
    .all();
  const rewrites: Rewrite[] = [];
  for (const { material, round } of decisions) {
    const left = redact(JSON.parse(material) as Material, round);
    if (!left) continue;
    const feedback = await writeFeedback(review, left, round.version);
    rewrites.push({ roundNumber: round.number, feedback, material: JSON.stringify(left) });
  }
  return rewrites;
}
