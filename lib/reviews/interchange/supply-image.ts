import { type Actor, identityOf } from "@/lib/access/actor";
import { authorizeReview } from "@/lib/access/policy";
import { SERVER, serverEntryId } from "@/lib/model/entry-key";
import { Problem } from "@/lib/model/problem";
import { digest } from "@/lib/share/keys";
import { writeEntries } from "@/lib/sync/entries";
import { imagesOf } from "../threads/images";
import { requireAttachment } from "./attachments";

/** Says which upload an imported path stands for. The path stays, and is written back on export. */
export async function supplyImage(
  actor: Actor,
  { id: reviewId, path, attachment }: { id: string; path: string; attachment: string },
): Promise<void> {
  await authorizeReview(actor, "resolve", reviewId);
  await requireAttachment(reviewId, attachment);
  await writeEntries(reviewId, identityOf(actor), (entries) => {
    const images = [...entries.values()].flatMap(imagesOf);
    if (!images.some((image) => image.path === path && !image.attachment)) {
      throw new Problem("not-found", "No imported note of this review names that path.");
    }
    const id = serverEntryId("supplied-image", digest(path));
    return { put: [{ kind: "supplied-image", id, author: SERVER, path, attachment }] };
  });
}
