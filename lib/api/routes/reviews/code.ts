import { z } from "zod";
import { route } from "@/lib/api/route";
import { CodeAnnotation, LineRange } from "@/lib/model/code-annotation";
import { PathText } from "@/lib/model/fields";
import { LIMITS } from "@/lib/model/limits";
import { DiffFile, HunkBatch, WholeFile } from "@/lib/reviews/code/diff-file";
import { readDiff, readHunks } from "@/lib/reviews/code/read-diff";
import { readSuggestions } from "@/lib/reviews/code/read-suggestions";
import { markViewed, readDiffState } from "@/lib/reviews/code/viewed-files";
import { addWholeFiles, readWholeFile } from "@/lib/reviews/code/whole-files";
import { Done, OfReview, Ordinal } from "./fields";

const OfDiff = OfReview.extend({ version: Ordinal.optional().describe("The newest by default.") });
const OfView = OfDiff.extend({
  since: Ordinal.optional().describe("Show only what differs from this version."),
});
const Index = z.coerce.number<number | string>().pipe(z.int32().min(0));

export const codeRoutes = {
  "GET /reviews/:id/diff": route({
    summary: "List a diff's files, with the hunks of the first few",
    input: OfView.extend({ at: Index.optional().describe("An offset in the patch to locate.") }),
    output: z.object({
      files: z.array(DiffFile),
      batch: HunkBatch,
      found: LineRange.extend({ scope: CodeAnnotation.shape.scope }).optional(),
    }),
    run: (input, { actor }) => readDiff(actor, input),
  }),

  "GET /reviews/:id/diff/hunks": route({
    summary: "Read the hunks of a diff's files, starting with the one at an index",
    input: OfView.extend({ from: Index }),
    output: z.object({ batch: HunkBatch }),
    run: async (input, { actor }) => ({ batch: await readHunks(actor, input) }),
  }),

  "GET /reviews/:id/diff/state": route({
    summary: "Read which files you have viewed, and whether context can be expanded",
    input: OfDiff,
    output: z.object({ viewed: z.array(z.string()), expandable: z.boolean() }),
    run: (input, { actor }) => readDiffState(actor, input),
  }),

  "POST /reviews/:id/diff/viewed": route({
    summary: "Tick or untick a file as viewed",
    input: OfView.extend({ fingerprint: z.string(), viewed: z.boolean() }),
    output: Done,
    async run(input, { actor }) {
      await markViewed(actor, input);
      return {};
    },
  }),

  "POST /reviews/:id/diff/whole-files": route({
    summary: "Send the changed files whole, so that reviewers can expand context",
    input: OfDiff.extend({ files: z.array(WholeFile).max(LIMITS.diffFiles) }),
    output: z.object({ added: z.int() }),
    run: (input, { actor }) => addWholeFiles(actor, input),
  }),

  "GET /reviews/:id/diff/whole-file": route({
    summary: "Read a changed file whole",
    input: OfDiff.extend({ path: PathText }),
    output: WholeFile,
    run: (input, { actor }) => readWholeFile(actor, input),
  }),

  "GET /reviews/:id/suggestions.patch": route({
    summary: "Download the accepted suggestions as a patch for git apply",
    input: OfDiff,
    output: z.string(),
    produces: "text/x-diff",
    run: (input, { actor }) => readSuggestions(actor, input),
  }),
};
