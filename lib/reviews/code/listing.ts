import type { Actor } from "@/lib/access/actor";
import { authorizeReview, type ReviewAction } from "@/lib/access/policy";
import type { Review } from "@/lib/db/rows";
import { Problem } from "@/lib/model/problem";
import { offload } from "@/lib/runtime/offload";
import { cached } from "../cache";
import { chooseVersion, requireContent } from "../version-text";
import type { listDiff } from "./tasks";

export interface OfDiff {
  id: string;
  /** The newest if absent. */
  version?: number;
}

export type Listing = ReturnType<typeof listDiff>;

export async function authorizeDiff(
  actor: Actor,
  action: ReviewAction,
  { id, version }: OfDiff,
): Promise<{ review: Review; version: number }> {
  const { review } = await authorizeReview(actor, action, id);
  if (review.kind !== "code") throw new Problem("invalid", "This review is of a plan, not a diff.");
  return { review, version: chooseVersion(review, version) };
}

/** A version's files, or with `since` those that differ from that version's. */
export function listingOf(review: Review, version: number, since?: number): Promise<Listing> {
  return cached(review, `diff/${version}/${since}`, async () => {
    const earlier = since ? await requireContent(review, since) : undefined;
    return offload("listDiff", await requireContent(review, version), earlier);
  });
}
