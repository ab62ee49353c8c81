import type { Actor } from "@/lib/access/actor";
import { Problem } from "@/lib/model/problem";
import type { Text } from "@/lib/runtime/shared-text";
import type { Submission } from "./add-version";
import { continueConversation } from "./continue-conversation";
import { createReview, type NewReview } from "./create-review";
import { importLink } from "./interchange/import-link";

type Submitted = Partial<NewReview> & { shareUrl?: Text; conversation?: string };

/** The ways into a review: a text, a text from an agent's conversation, or a share link. */
export async function submitReview(actor: Actor, input: Submitted): Promise<Submission> {
  const { content, shareUrl, conversation, ...details } = input;
  if (shareUrl !== undefined && content === undefined)
    return { review: await importLink(actor, { ...details, shareUrl }), created: true };
  if (shareUrl !== undefined || content === undefined)
    throw new Problem("invalid", "Give either `content`, a plan or a diff, or `shareUrl`.");

  if (conversation) return continueConversation(actor, conversation, { ...details, content });
  return { review: await createReview(actor, { ...details, content }), created: true };
}
