import { z } from "zod";
import type { Review } from "@/lib/db/rows";
import { ReviewKind } from "@/lib/model/document";
import { FileSummary } from "@/lib/patch/summary";
import { SentText } from "@/lib/runtime/shared-text";
import { ReviewStatus } from "./review-state";
import { versionText } from "./version-text";

export const ReviewSummary = z.object({
  id: z.string(),
  url: z.string(),
  title: z.string(),
  kind: ReviewKind,
  status: ReviewStatus,
  version: z.int(),
  round: z.int(),
});
export type ReviewSummary = z.infer<typeof ReviewSummary>;

export const ReviewReply = ReviewSummary.extend({
  content: SentText,
  files: z.array(FileSummary).optional(),
});
export type ReviewReply = z.input<typeof ReviewReply>;

export function summarizeReview(review: Review, origin: string): ReviewSummary {
  const { id, title, kind, status, version, round } = review;
  return { id, url: `${origin}/r/${id}`, title, kind, status, version, round };
}

export async function presentReview(review: Review, origin: string): Promise<ReviewReply> {
  const { content, files } = await versionText(review);
  return { ...summarizeReview(review, origin), content, files };
}
