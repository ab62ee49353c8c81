import { db } from "@/lib/db/client";
import type { Review } from "@/lib/db/generated/client";
import type { RenderedPlan } from "@/lib/markdown/render";
import { Problem } from "@/lib/model/problem";
import type { FileSummary } from "@/lib/patch/summary";
import { offload } from "@/lib/runtime/offload";
import { cached } from "./cache";
import type { Description } from "./kinds/rules";

export interface VersionText {
  /** Empty once erased. */
  content: string;
  erased: boolean;
  /** Only a diff has them. */
  files?: FileSummary[];
}

/** The version that a caller asked for, or else the newest. */
export function chooseVersion(review: Review, number = review.version): number {
  if (number <= review.version) return number;
  throw new Problem("not-found", `There is no version ${number}; the newest is ${review.version}.`);
}

export async function versionText(review: Review, number = review.version): Promise<VersionText> {
  return cached(review, `text/${chooseVersion(review, number)}`, async () => {
    const { content, files, erasedAt } = await db().version.findUniqueOrThrow({
      where: { reviewId_number: { reviewId: review.id, number } },
    });
    const erased = erasedAt !== null;
    return { content, erased, files: (files as FileSummary[] | null) ?? undefined };
  });
}

export function renderedVersion(review: Review, number: number): Promise<RenderedPlan> {
  return cached(review, `html/${number}`, async () =>
    offload("renderPlan", await requireContent(review, number)),
  );
}

/** Spares a just-committed version's first readers from fetching and rendering it again. */
export async function keepNewest(
  review: Review,
  content: string,
  { files, rendered }: Description,
): Promise<void> {
  const text: VersionText = { content, erased: false, files };
  await cached(review, `text/${review.version}`, async () => text);
  if (rendered) await cached(review, `html/${review.version}`, async () => rendered);
}

/** For work that means nothing without the text. */
export async function requireContent(review: Review, number = review.version): Promise<string> {
  const { content, erased } = await versionText(review, number);
  if (erased) throw new Problem("gone", `An admin erased version ${number}.`);
  return content;
}
