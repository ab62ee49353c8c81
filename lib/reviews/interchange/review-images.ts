/** Images on a review as a whole: a share link's `g`. */
import { type Actor, identityOf } from "@/lib/access/actor";
import { authorizeReview } from "@/lib/access/policy";
import { orderedId } from "@/lib/model/id";
import { attachmentUrl } from "@/lib/share/attachment-url";
import { writeEntries } from "@/lib/sync/entries";
import { requireAttachment } from "./attachments";

export async function addReviewImage(
  actor: Actor,
  { id: reviewId, attachment, name }: { id: string; attachment: string; name?: string },
): Promise<{ id: string }> {
  await authorizeReview(actor, "comment", reviewId);
  await requireAttachment(reviewId, attachment);
  const [id, author] = [orderedId(), identityOf(actor)];
  const image = { path: attachmentUrl(reviewId, attachment), name, attachment };
  await writeEntries(reviewId, author, () => ({
    put: [{ kind: "image", id, author: author.id, image }],
  }));
  return { id };
}
