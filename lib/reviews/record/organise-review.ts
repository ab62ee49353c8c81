import { z } from "zod";
import type { Actor } from "@/lib/access/actor";
import { authorizeReview } from "@/lib/access/policy";
import { publish } from "@/lib/db/bus";
import { db } from "@/lib/db/client";
import type { Review } from "@/lib/db/rows";
import { storableText } from "@/lib/model/fields";
import { LIMITS } from "@/lib/model/limits";

function oneLine(maxLength: number): z.ZodString {
  return storableText(LIMITS.commentBytes)
    .overwrite((text) => text.normalize("NFC").replace(/\s+/g, " ").trim())
    .min(1, "must not be empty")
    .max(maxLength, `must be at most ${maxLength} characters`);
}

/** What is left out stays as it is. */
export const ReviewChanges = z.object({
  title: oneLine(LIMITS.titleLength).optional(),
  tags: z
    .array(oneLine(LIMITS.nameLength).toLowerCase())
    .max(LIMITS.tagsPerReview, `must be at most ${LIMITS.tagsPerReview}`)
    .optional(),
  archived: z.boolean().optional(),
});
export type ReviewChanges = z.infer<typeof ReviewChanges>;

/** Tidying is not activity, so the review keeps its place in the lists. */
export async function organiseReview(
  actor: Actor,
  id: string,
  { title, tags, archived }: ReviewChanges,
): Promise<Review> {
  await authorizeReview(actor, "organise", id);
  const archivedAt = archived === undefined ? undefined : archived ? new Date() : null;
  await db()
    .Review.where({ id })
    .updateAndCount({ title, tags: tags && [...new Set(tags)], archivedAt });
  publish("review", id);
  return db().Review.firstOrThrow({ id });
}
