import type { Actor } from "@/lib/access/actor";
import { authorizeReview } from "@/lib/access/policy";
import type { Review } from "@/lib/db/rows";
import type { RenderedPlan } from "@/lib/markdown/render";
import type { DiffResult } from "@/lib/model/document";
import { Problem } from "@/lib/model/problem";
import { offload } from "@/lib/runtime/offload";
import { cached } from "./cache";
import { requireContent } from "./version-text";

interface VersionPair {
  id: string;
  from: number;
  to?: number;
}

/** The later plan, rendered with the words that were added and removed. */
export async function compareVersions(
  actor: Actor,
  { id, from, to }: VersionPair,
): Promise<Pick<RenderedPlan, "html" | "outline">> {
  const { review } = await authorizeReview(actor, "read", id);
  if (review.kind !== "plan")
    throw new Problem("invalid", "Only a plan has a rendered comparison. Ask for the source diff.");
  const { html, outline } = await comparisonOf(review, from, to ?? review.version);
  return { html, outline };
}

export function comparisonOf(review: Review, from: number, to: number): Promise<RenderedPlan> {
  return cached(review, `comparison/${from}/${to}`, async () =>
    offload(
      "renderComparison",
      await requireContent(review, from),
      await requireContent(review, to),
    ),
  );
}

export async function diffVersions(actor: Actor, pair: VersionPair): Promise<DiffResult> {
  const { review } = await authorizeReview(actor, "read", pair.id);
  const { from, to = review.version } = pair;
  return cached(review, `source-diff/${from}/${to}`, async () =>
    offload("diffSource", await requireContent(review, from), await requireContent(review, to)),
  );
}
