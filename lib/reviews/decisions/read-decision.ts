import { z } from "zod";
import { db } from "@/lib/db/client";
import type { Review } from "@/lib/db/rows";
import { imagesIn } from "@/lib/feedback/message";
import { SentText } from "@/lib/runtime/shared-text";
import { Outcome } from "../review-state";
import { requireContent } from "../version-text";
import type { Material } from "./material";

export const DecisionReply = z.object({
  outcome: Outcome,
  version: z.int(),
  round: z.int(),
  content: SentText.describe("The text that was decided on."),
  feedback: z.string(),
  hasNotes: z.boolean().describe("False when the feedback holds nothing to act on."),
  images: z.array(z.object({ name: z.string(), url: z.string() })),
});
export type DecisionReply = z.input<typeof DecisionReply>;

/** The decision of the review's newest round, which must be closed. */
export async function readDecision(review: Review): Promise<DecisionReply> {
  const { id: reviewId, version, round } = review;
  const content = await requireContent(review);
  const { approved, feedback, material } = await db().Decision.firstOrThrow({
    reviewId,
    roundNumber: round,
  });
  const { notes, preface } = JSON.parse(material) as Material;
  const images = imagesIn(notes, preface).flatMap(({ name, url }) => (url ? [{ name, url }] : []));
  const hasNotes = [notes, images, preface.verdicts ?? []].some((parts) => parts.length > 0);
  const outcome = approved ? "approved" : "changes-requested";
  return { outcome, version, round, content, feedback, hasNotes, images };
}
