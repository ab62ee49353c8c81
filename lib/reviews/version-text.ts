import { pool } from "@/lib/db/client";
import type { Review } from "@/lib/db/rows";
import type { RenderedPlan } from "@/lib/markdown/render";
import { Problem } from "@/lib/model/problem";
import type { FileSummary } from "@/lib/patch/summary";
import { offload } from "@/lib/runtime/offload";
import { PIECE_BYTES, share, SharedText } from "@/lib/runtime/shared-text";
import { cached } from "./cache";
import type { Description } from "./describe-text";

export interface VersionText {
  /** Empty once erased. */
  content: SharedText;
  erased: boolean;
  /** Only a diff has them. */
  files?: FileSummary[];
}

/** The version that a caller asked for, or else the newest. */
export function chooseVersion(review: Review, number = review.version): number {
  if (number <= review.version) return number;
  throw new Problem("not-found", `There is no version ${number}; the newest is ${review.version}.`);
}

/** A row for each piece of the text, so that the driver never decodes much at once. */
const READ = `
  SELECT substring(utf8 FROM skip + 1 FOR ${PIECE_BYTES}) AS piece, erased,
    CASE skip WHEN 0 THEN files END AS files
  FROM (
    SELECT convert_to(content, 'UTF8') AS utf8, "erasedAt" IS NOT NULL AS erased, files
    FROM "Version" WHERE "reviewId" = $1 AND number = $2 OFFSET 0
  ) version, generate_series(0, length(utf8), ${PIECE_BYTES}) skip`;

export async function versionText(review: Review, number = review.version): Promise<VersionText> {
  return cached(review, `text/${chooseVersion(review, number)}`, async () => {
    type Row = { piece: Buffer; erased: boolean; files: FileSummary[] | null };
    const { rows } = await pool().query<Row>(READ, [review.id, number]);
    if (!rows[0]) throw new Problem("not-found", "There is no such review.");
    const content = new SharedText(await share(rows.map(({ piece }) => piece)));
    return { content, erased: rows[0].erased, files: rows[0].files ?? undefined };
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
  content: SharedText,
  { files, rendered }: Description,
): Promise<void> {
  const text: VersionText = { content, erased: false, files };
  await cached(review, `text/${review.version}`, async () => text);
  if (rendered) await cached(review, `html/${review.version}`, async () => rendered);
}

/** For work that means nothing without the text. */
export async function requireContent(review: Review, number = review.version): Promise<SharedText> {
  const { content, erased } = await versionText(review, number);
  if (erased) throw new Problem("gone", `An admin erased version ${number}.`);
  return content;
}
