import { z } from "zod";
import type { Actor } from "@/lib/access/actor";
import { authorizeReview } from "@/lib/access/policy";
import { toDiscussion } from "@/lib/model/thread";
import { offload } from "@/lib/runtime/offload";
import { PLANNOTATOR_PORTAL } from "@/lib/share/link";
import { lossesOf } from "@/lib/share/losses";
import type { SharedReview, ShareTarget } from "@/lib/share/shared-review";
import { readEntriesFor } from "../guest-text";
import { placeThreads } from "../placed-threads";
import { requireContent } from "../version-text";
import { recordSharedEntries } from "./shared-entries";
import { toSharedImage, toSharedThread } from "./to-shared";

export const ShareLink = z.object({
  url: z.string(),
  /** What this review has and the link does not, a sentence each. */
  losses: z.array(z.string()),
});
export type ShareLink = z.infer<typeof ShareLink>;

/** A hash link to the newest version and all threads. A `planroom` one points at `origin`. */
export async function shareReview(
  actor: Actor,
  { id, target, origin }: { id: string; target: ShareTarget; origin: string },
): Promise<ShareLink> {
  const { review } = await authorizeReview(actor, "read", id);
  const content = await requireContent(review);
  const { threads, authors, images } = toDiscussion(await readEntriesFor(actor, id));
  const placed = await placeThreads(review, threads);
  const shared: Omit<SharedReview, "content"> = {
    title: review.title,
    threads: placed.map((thread) => toSharedThread(thread, authors)),
    images: images.map(({ image }) => toSharedImage(image)),
  };

  const base = target === "planroom" ? origin : PLANNOTATOR_PORTAL;
  const { url, keys } = await offload("makeLink", content, shared, target, base);
  const sent = new Map(keys.images.map((key, index) => [key, images[index]!.id]));
  keys.threads.forEach(({ key, replies }, index) => {
    const thread = threads[index]!;
    sent.set(key, thread.id);
    replies.forEach((replyKey, at) => sent.set(replyKey, thread.replies[at]!.id));
  });
  await recordSharedEntries(id, sent);

  const reactions = threads.reduce((sum, thread) => sum + thread.reactions.length, 0);
  return { url, losses: lossesOf(shared, target, { versions: review.version, reactions }) };
}
