import type { FeedbackImage } from "@/lib/feedback/note";
import type { ImageRef } from "@/lib/model/entry";
import type { Discussion } from "@/lib/model/thread";

export function resolveImage(
  reviewId: string,
  { suppliedImages }: Discussion,
  { path, name = path, attachment = suppliedImages.get(path) }: ImageRef,
): FeedbackImage {
  return { name, url: attachment && `/api/v1/reviews/${reviewId}/attachments/${attachment}` };
}
