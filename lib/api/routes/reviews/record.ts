import { z } from "zod";
import { originOf } from "@/lib/access/origin";
import { VersionNumber } from "@/lib/model/fields";
import { ReviewSummary, summarizeReview } from "@/lib/reviews/present-review";
import { emptyBin, eraseFromBin, moveToBin, restoreFromBin } from "@/lib/reviews/record/bin";
import { Facets, getFacets } from "@/lib/reviews/record/facets";
import { ListQuery } from "@/lib/reviews/record/list-query";
import { listReviews } from "@/lib/reviews/record/list-reviews";
import { ListedReview } from "@/lib/reviews/record/listed-review";
import { markSeen } from "@/lib/reviews/record/mark-seen";
import { organiseReview, ReviewChanges } from "@/lib/reviews/record/organise-review";
import { getOverview, Overview } from "@/lib/reviews/record/overview";
import { getTimeline, Timeline } from "@/lib/reviews/record/timeline";
import { route } from "../../route";
import { Done, OfReview } from "./fields";

export const recordRoutes = {
  "GET /reviews": route({
    summary: "List or search the workspace's reviews, latest activity first",
    input: ListQuery,
    output: z.object({ reviews: z.array(ListedReview), nextCursor: z.string().nullable() }),
    run: (query, { actor, request }) => listReviews(actor, query, originOf(request.headers)),
  }),
  "GET /overview": route({
    summary: "What is waiting for the caller",
    input: z.object({}),
    output: Overview,
    run: (_, { actor, request }) => getOverview(actor, originOf(request.headers)),
  }),
  "GET /facets": route({
    summary: "The projects and tags that reviews can be filtered by",
    input: z.object({}),
    output: Facets,
    run: (_, { actor }) => getFacets(actor),
  }),
  "PATCH /reviews/:id": route({
    summary: "Rename, tag or archive a review",
    input: OfReview.extend(ReviewChanges.shape),
    output: ReviewSummary,
    run: async ({ id, ...changes }, { actor, request }) =>
      summarizeReview(await organiseReview(actor, id, changes), originOf(request.headers)),
  }),
  "POST /reviews/:id/seen": route({
    summary: "Clear the caller's unread mark, and note the version that they looked at",
    input: OfReview.extend({ version: VersionNumber }),
    output: Done,
    run: ({ id, version }, { actor }) => markSeen(actor, id, version).then(() => ({})),
  }),
  "GET /reviews/:id/timeline": route({
    summary: "Who did what in a review and when, newest first",
    input: OfReview.extend({
      cursor: z
        .string()
        .regex(/^\d{0,18}$/, "must be the `nextCursor` of an earlier reply")
        .optional(),
    }),
    output: Timeline,
    run: ({ id, cursor }, { actor }) => getTimeline(actor, id, cursor),
  }),
  "DELETE /reviews/:id": route({
    summary: "Move a review to the bin",
    input: OfReview,
    output: Done,
    run: ({ id }, { actor }) => moveToBin(actor, id).then(() => ({})),
  }),
  "POST /reviews/:id/restore": route({
    summary: "Take a review out of the bin",
    input: OfReview,
    output: ReviewSummary,
    run: async ({ id }, { actor, request }) =>
      summarizeReview(await restoreFromBin(actor, id), originOf(request.headers)),
  }),
  "DELETE /bin/:id": route({
    summary: "Erase one review in the bin for good",
    input: OfReview,
    output: Done,
    run: ({ id }, { actor }) => eraseFromBin(actor, id).then(() => ({})),
  }),
  "DELETE /bin": route({
    summary: "Erase for good every review in the bin that the caller may delete",
    input: z.object({}),
    output: z.object({ erased: z.int() }),
    run: async (_, { actor }) => ({ erased: await emptyBin(actor) }),
  }),
};
