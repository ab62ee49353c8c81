import type { Actor } from "@/lib/access/actor";
import { authorizeWorkspace } from "@/lib/access/policy";
import { db } from "@/lib/db/client";
import { codeOf } from "@/lib/runtime/log";
import { offload } from "@/lib/runtime/offload";
import { SharedText } from "@/lib/runtime/shared-text";
import { addVersion, type Submission } from "./add-version";
import { createReview, type NewReview } from "./create-review";
import { hasReadRequestForChanges } from "./decisions/delivery";
import { digest } from "./digest";
import { versionText } from "./version-text";

const UNIQUE_VIOLATION = "23505";

/**
 * Submits a text from an agent's conversation, which keeps one review until that is approved.
 * Submitting the same text again is safe: it leads back to the decision, however late.
 */
export async function continueConversation(
  actor: Actor,
  key: string,
  input: NewReview,
): Promise<Submission> {
  const { workspaceId, userId } = await authorizeWorkspace(actor, "create-review");
  const id = digest(JSON.stringify([workspaceId, userId, key]));
  const given = SharedText.from(input.content);
  const textDigest = await offload("digest", given);
  const known = await db().Conversation.include("review").first({ id });

  if (known && !known.review.deletedAt) {
    const { review } = known;
    const { content, erased } = await versionText(review);
    // The team may have edited the text since. The agent's old one must not undo that.
    const repeated = !erased && (known.textDigest === textDigest || content.equals(given));
    if (repeated && !(await hasReadRequestForChanges(review))) return { review, created: false };

    if (review.status !== "approved") {
      const submission = await addVersion(actor, { id: review.id, content: given });
      await db().Conversation.where({ id }).updateAndCount({ textDigest });
      return submission;
    }
  }

  try {
    const review = await createReview(actor, input, async (tx, { id: reviewId }) => {
      if (known) await tx.Conversation.where({ id, reviewId: known.reviewId }).deleteAndCount();
      await tx.Conversation.create({ id, reviewId, textDigest });
    });
    return { review, created: true };
  } catch (error) {
    if (codeOf(error) === UNIQUE_VIOLATION) return continueConversation(actor, key, input);
    throw error;
  }
}
