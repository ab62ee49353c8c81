import { z } from "zod";
import type { StagedImport } from "./stage-import";

export const ImportSummary = z.object({
  /** Notes that are new to the review, and those that it already has. */
  added: z.int(),
  skipped: z.int(),
  /** The version that the link was made on. */
  version: z.int(),
  /** New replies, and new images on the review as a whole. */
  replies: z.int(),
  images: z.int(),
  /** Among the added notes. */
  ambiguous: z.int(),
  unplaced: z.int(),
  /** Who wrote what is new. */
  authors: z.array(z.string().nullable()),
});
export type ImportSummary = z.infer<typeof ImportSummary>;

export function emptySummary(version: number): ImportSummary {
  const counts = { added: 0, skipped: 0, replies: 0, images: 0, ambiguous: 0, unplaced: 0 };
  return { ...counts, version, authors: [] };
}

/** `total` is how many notes this portion of the link has. */
export function addToSummary(
  summary: ImportSummary,
  { put, authors }: StagedImport,
  total: number,
): void {
  const count = (kind: string): number => put.filter((entry) => entry.kind === kind).length;
  const notes = put.filter((entry) => entry.kind === "annotation");
  const added = notes.length + count("code-annotation");
  summary.added += added;
  summary.skipped += total - added;
  summary.replies += count("reply");
  summary.images += count("image");
  summary.ambiguous += notes.filter((note) => note.ambiguous).length;
  summary.unplaced += notes.filter((note) => !note.range && note.type !== "GLOBAL_COMMENT").length;

  const writers = new Set(put.filter(({ kind }) => kind !== "image").map(({ author }) => author));
  const names = authors.filter(({ id }) => writers.has(id)).map(({ name }) => name);
  summary.authors = [...new Set([...summary.authors, ...names])];
}
