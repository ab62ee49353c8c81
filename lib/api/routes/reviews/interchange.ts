import { z } from "zod";
import { originOf } from "@/lib/access/origin";
import { route } from "@/lib/api/route";
import { Anchor } from "@/lib/model/placement";
import { exportJson, ReviewExport } from "@/lib/reviews/interchange/export-json";
import { exportMarkdown } from "@/lib/reviews/interchange/export-markdown";
import { mergeLink } from "@/lib/reviews/interchange/merge-link";
import { placeThread } from "@/lib/reviews/interchange/place-thread";
import { ShareLink, shareReview } from "@/lib/reviews/interchange/share-review";
import { ImportSummary } from "@/lib/reviews/interchange/import-summary";
import { AnnotationReply } from "@/lib/reviews/threads/present-annotation";
import { GivenText } from "@/lib/runtime/shared-text";
import { SHARE_TARGETS } from "@/lib/share/shared-review";
import { OfReview, PathId } from "./fields";
import { imageRoutes } from "./interchange-images";

const OfThread = OfReview.extend({ threadId: PathId });
const [OnPassage, OnLines] = Anchor.options;

export const interchangeRoutes = {
  ...imageRoutes,

  "POST /reviews/:id/imports": route({
    summary: "Merge a share link's notes into a review",
    input: OfReview.extend({
      shareUrl: GivenText.describe("A link as it was pasted, or a payload file's JSON."),
      preview: z.boolean().optional().describe("Only say what would be added."),
    }),
    output: ImportSummary,
    run: (input, { actor }) => mergeLink(actor, input),
  }),

  "POST /reviews/:id/annotations/:threadId/placement": route({
    summary: "Put a note on the passage, or the lines, where it belongs",
    input: z.union([OfThread.extend(OnPassage.shape), OfThread.extend(OnLines.shape)]),
    output: AnnotationReply,
    run: (input, { actor }) => placeThread(actor, input),
  }),

  "GET /reviews/:id/share": route({
    summary: "Make a share link that holds the newest version and its notes",
    input: OfReview.extend({ target: z.enum(SHARE_TARGETS).default("planroom") }),
    output: ShareLink,
    run: (input, { actor, request }) =>
      shareReview(actor, { ...input, origin: originOf(request.headers) }),
  }),

  "GET /reviews/:id/markdown": route({
    summary: "Export the newest version as Markdown with front matter",
    input: OfReview.extend({ discussion: z.stringbool().optional() }),
    output: z.string(),
    produces: "text/markdown",
    run: (input, { actor, request }) =>
      exportMarkdown(actor, { ...input, origin: originOf(request.headers) }),
  }),

  "GET /reviews/:id/export": route({
    summary: "Export the whole review: versions, threads, verdicts and decisions",
    input: OfReview,
    output: ReviewExport,
    run: ({ id }, { actor, request }) =>
      exportJson(actor, { id, origin: originOf(request.headers) }),
  }),
};
