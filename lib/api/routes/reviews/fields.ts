import { z } from "zod";
import { originOf } from "@/lib/access/origin";
import type { Review } from "@/lib/db/rows";
import { VersionNumber } from "@/lib/model/fields";
import { presentReview, type ReviewReply } from "@/lib/reviews/present-review";

/** A version or a round, in a path or a query. */
export const Ordinal = z.coerce.number<number | string>().pipe(VersionNumber);

/** Any text at all, so that a malformed id is "not found" like any other unknown one. */
export const PathId = z.string().regex(/^[^\0]*$/, "must not hold a NUL byte");

export const OfReview = z.object({ id: PathId });

export const Done = z.object({});

export function toReply(review: Review, request: Request): Promise<ReviewReply> {
  return presentReview(review, originOf(request.headers));
}
