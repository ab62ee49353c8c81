import { z } from "zod";
import { PathText, storableText } from "@/lib/model/fields";
import { LIMITS } from "@/lib/model/limits";
import { FOLDS } from "@/lib/patch/folding";
import { FileSummary } from "@/lib/patch/summary";
import { CHANGES, type Hunk } from "@/lib/patch/types";

/** A file in the diff view, without its lines. */
export const DiffFile = FileSummary.extend({
  change: z.enum(CHANGES),
  modes: z.tuple([z.string(), z.string()]).optional().describe("Before and after, if they differ."),
  fold: z.enum(FOLDS).optional().describe("Why it starts collapsed."),
  remark: z.enum(["dropped", "rebased"]).optional().describe("Only in a comparison."),
  fingerprint: z.string().describe("The same in every version that changes the file in this way."),
});
export type DiffFile = z.infer<typeof DiffFile>;

const HunkShape = z.object({
  oldStart: z.int(),
  oldLines: z.int(),
  newStart: z.int(),
  newLines: z.int(),
  heading: z.string().optional(),
  lines: z.array(z.string()),
}) satisfies z.ZodType<Hunk>;

export const HunkBatch = z.array(
  z.object({ index: z.int().describe("The file's place in the list."), hunks: z.array(HunkShape) }),
);
export type HunkBatch = z.infer<typeof HunkBatch>;

/** A file as it reads after the change. */
export const WholeFile = z.object({ path: PathText, content: storableText(LIMITS.wholeFileBytes) });
export type WholeFile = z.infer<typeof WholeFile>;
