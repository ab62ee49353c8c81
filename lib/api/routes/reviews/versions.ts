import { z } from "zod";
import { route } from "@/lib/api/route";
import { DiffResult, ReviewKind } from "@/lib/model/document";
import { CommentText, storableText, VersionNumber } from "@/lib/model/fields";
import { LIMITS } from "@/lib/model/limits";
import { FileSummary } from "@/lib/patch/summary";
import { acceptEdits } from "@/lib/reviews/accept-edits";
import { addVersion } from "@/lib/reviews/add-version";
import { compareVersions, diffVersions } from "@/lib/reviews/compare-versions";
import { eraseVersion } from "@/lib/reviews/erasure/erase-version";
import { getReview, getVersion } from "@/lib/reviews/get-review";
import { ReviewReply } from "@/lib/reviews/present-review";
import { readState } from "@/lib/reviews/read-state";
import { ReviewState } from "@/lib/reviews/review-state";
import { submitReview } from "@/lib/reviews/submit-review";
import { GivenText, SentText } from "@/lib/runtime/shared-text";
import { Done, OfReview, Ordinal, toReply } from "./fields";

const Name = storableText(1024).min(1);
const VersionPair = OfReview.extend({ from: Ordinal, to: Ordinal.optional() });

export const versionRoutes = {
  "POST /reviews": route({
    summary: "Create a review from a plan, a diff or a share link",
    input: z.object({
      content: GivenText.optional(),
      shareUrl: GivenText.optional(),
      kind: ReviewKind.optional().describe("Detected when absent."),
      title: storableText(4096).max(LIMITS.titleLength).optional(),
      project: Name.optional(),
      branch: Name.optional(),
      conversation: Name.optional().describe(
        "An agent's key, which keeps one review until approval.",
      ),
    }),
    output: ReviewReply,
    statuses: [201, 200],
    async run(input, { actor, request, reply }) {
      const { review, created } = await submitReview(actor, input);
      if (!created) reply.status = 200;
      return toReply(review, request);
    },
  }),

  "GET /reviews/:id": route({
    summary: "Read a review and its newest text",
    input: OfReview,
    output: ReviewReply,
    run: async (input, { actor, request }) => toReply(await getReview(actor, input), request),
  }),

  "GET /reviews/:id/state": route({
    summary: "Read a review's versions, reviewers, verdicts and newest decision",
    input: OfReview,
    output: ReviewState,
    run: (input, { actor }) => readState(actor, input),
  }),

  "POST /reviews/:id/versions": route({
    summary: "Add a version, unless the text is unchanged",
    input: OfReview.extend({ content: GivenText, baseVersion: VersionNumber.optional() }),
    output: ReviewReply,
    statuses: [201, 200],
    async run(input, { actor, request, reply }) {
      const { review, created } = await addVersion(actor, input);
      if (!created) reply.status = 200;
      return toReply(review, request);
    },
  }),

  "GET /reviews/:id/versions/:version": route({
    summary: "Read a version's text",
    input: OfReview.extend({ version: Ordinal }),
    output: z.object({
      number: z.int(),
      content: SentText,
      erased: z.boolean(),
      files: z.array(FileSummary).optional(),
    }),
    run: (input, { actor }) => getVersion(actor, input),
  }),

  "POST /reviews/:id/versions/:version/erasure": route({
    summary: "Erase a version's text, and every quote of it, for good",
    input: OfReview.extend({ version: Ordinal }),
    output: Done,
    run: (input, { actor }) => eraseVersion(actor, input).then(() => ({})),
  }),

  "GET /reviews/:id/comparison": route({
    summary: "Render a plan with its changes from another version",
    input: VersionPair,
    output: z.object({
      html: z.string(),
      outline: z.array(
        z.object({ id: z.string(), level: z.int(), text: z.string(), start: z.int() }),
      ),
    }),
    run: (input, { actor }) => compareVersions(actor, input),
  }),

  "GET /reviews/:id/source-diff": route({
    summary: "Compare two versions' sources",
    input: VersionPair,
    output: DiffResult,
    run: (input, { actor }) => diffVersions(actor, input),
  }),

  "POST /reviews/:id/accepted-edits": route({
    summary: "Accept suggested edits: in a plan, they make a new version",
    input: OfReview.extend({
      baseVersion: VersionNumber,
      edits: z
        .array(
          z.object({
            id: z.string(),
            text: CommentText.optional(),
            suggestedCode: CommentText.optional(),
          }),
        )
        .min(1)
        .max(LIMITS.entriesPerReview)
        .describe("Notes, each with its text as you read it. A guest's note needs that text."),
    }),
    output: z.object({
      review: ReviewReply.nullable(),
      conflicts: z.array(z.tuple([z.string(), z.string()])),
    }),
    async run(input, { actor, request }) {
      const { review, conflicts } = await acceptEdits(actor, input);
      return { review: review && (await toReply(review, request)), conflicts };
    },
  }),
};
