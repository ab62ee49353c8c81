import { api } from "@/lib/api/client";
import type { ImageRef } from "@/lib/model/entry";
import { formatBytes, LIMITS } from "@/lib/model/limits";
import { Problem } from "@/lib/model/problem";
import { attachmentUrl } from "@/lib/share/attachment-url";

export const IMAGE_TYPES = "image/png,image/jpeg,image/gif,image/webp";

export async function uploadImage(reviewId: string, file: File): Promise<Required<ImageRef>> {
  if (file.size > LIMITS.imageBytes) {
    const limit = formatBytes(LIMITS.imageBytes);
    throw new Problem("too-large", `${file.name} is larger than the limit of ${limit} an image.`);
  }
  const { id } = await api("POST /reviews/:id/attachments", { id: reviewId }, { body: file });
  return { path: attachmentUrl(reviewId, id), name: file.name, attachment: id };
}
