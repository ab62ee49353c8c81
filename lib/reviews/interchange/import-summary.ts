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

/** `total` is how many notes the link has. */
export function summarizeImport(
  portions: StagedImport[],
  total: number,
  version: number,
): ImportSummary {
  const put = portions.flatMap((portion) => portion.put);
  const count = (kind: string): number => put.filter((entry) => entry.kind === kind).length;
  const notes = put.filter((entry) => entry.kind === "annotation");
  const added = notes.length + count("code-annotation");
  const writers = new Set(put.filter(({ kind }) => kind !== "image").map(({ author }) => author));
  const authors = portions
    .flatMap((portion) => portion.authors)
    .filter(({ id }) => writers.has(id));
  return {
    added,
    skipped: total - added,
    version,
    replies: count("reply"),
    images: count("image"),
    ambiguous: notes.filter((note) => note.ambiguous).length,
    unplaced: notes.filter((note) => !note.range && note.type !== "GLOBAL_COMMENT").length,
    authors: [...new Set(authors.map(({ name }) => name))],
  };
}
