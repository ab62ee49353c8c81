import type { FeedbackImage } from "@/lib/feedback/note";
import type { Entry, ImageRef } from "@/lib/model/entry";
import type { Discussion } from "@/lib/model/thread";
import { attachmentUrl } from "@/lib/share/attachment-url";

export function imagesOf(entry: Entry): ImageRef[] {
  return entry.kind === "image" ? [entry.image] : ("images" in entry && entry.images) || [];
}

/** What one of an annotation's `imagePaths` stands for. */
export function imageAt(reviewId: string, path: string): ImageRef {
  const attachment = path.slice(path.lastIndexOf("/") + 1);
  return path === attachmentUrl(reviewId, attachment) ? { path, attachment } : { path };
}

export function resolveImage(
  reviewId: string,
  { suppliedImages }: Discussion,
  { path, name = path, attachment = suppliedImages.get(path) }: ImageRef,
): FeedbackImage {
  return { name, url: attachment && attachmentUrl(reviewId, attachment) };
}
