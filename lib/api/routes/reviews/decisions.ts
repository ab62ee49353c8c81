import { z } from "zod";
import { route } from "@/lib/api/route";
import { CommentText, VersionNumber } from "@/lib/model/fields";
import { confirmDelivery } from "@/lib/reviews/decisions/delivery";
import { giveVerdict } from "@/lib/reviews/decisions/give-verdict";
import { DecisionReply } from "@/lib/reviews/decisions/read-decision";
import { readFeedback } from "@/lib/reviews/decisions/read-feedback";
import { reopenRound } from "@/lib/reviews/decisions/reopen-round";
import { requestReviewers, withdrawReviewer } from "@/lib/reviews/decisions/reviewers";
import { sendDecision } from "@/lib/reviews/decisions/send-decision";
import { waitForDecision } from "@/lib/reviews/decisions/wait-for-decision";
import { eraseVerdictNote } from "@/lib/reviews/erasure/erase-verdict-note";
import { ReviewReply } from "@/lib/reviews/present-review";
import { Outcome, VerdictKind } from "@/lib/reviews/review-state";
import { Done, OfReview, Ordinal, PathId, toReply } from "./fields";

const Judgement = OfReview.extend({
  version: VersionNumber,
  note: CommentText.optional(),
  previewHash: z.string().optional().describe("The SHA-256, in hex, of the feedback you read."),
});

export const decisionRoutes = {
  "GET /reviews/:id/feedback": route({
    summary: "Read the open threads as Markdown for an agent",
    input: OfReview,
    output: z.string(),
    produces: "text/markdown",
    run: async (input, { actor }) => (await readFeedback(actor, input)).feedback,
  }),

  "POST /reviews/:id/preview": route({
    summary: "Preview the feedback, with the verdict that you are about to give",
    input: OfReview.extend({ verdict: VerdictKind.optional(), note: CommentText.optional() }),
    output: z.object({ feedback: z.string(), previewHash: z.string() }),
    run: (input, { actor }) => readFeedback(actor, input),
  }),

  "POST /reviews/:id/verdicts": route({
    summary: "Give or change your verdict",
    input: Judgement.extend({ verdict: VerdictKind }),
    output: ReviewReply,
    statuses: [201],
    run: async (input, { actor, request }) => toReply(await giveVerdict(actor, input), request),
  }),

  "POST /reviews/:id/reviewers": route({
    summary: "Request reviewers",
    input: OfReview.extend({
      emails: z.array(z.string()).max(1000).optional(),
      userIds: z.array(z.string()).max(1000).optional(),
    }).refine((input) => input.emails ?? input.userIds, {
      path: ["emails"],
      message: "is required, unless userIds is given",
    }),
    output: ReviewReply,
    run: async (input, { actor, request }) =>
      toReply(await requestReviewers(actor, input), request),
  }),

  "DELETE /reviews/:id/reviewers/:userId": route({
    summary: "Stop waiting for a reviewer",
    input: OfReview.extend({ userId: PathId }),
    output: ReviewReply,
    run: async (input, { actor, request }) =>
      toReply(await withdrawReviewer(actor, input), request),
  }),

  "POST /reviews/:id/decision": route({
    summary: "Close the round and send its feedback to the agent",
    input: Judgement.extend({ outcome: Outcome }),
    output: DecisionReply,
    statuses: [201],
    run: (input, { actor }) => sendDecision(actor, input),
  }),

  "GET /reviews/:id/decision": route({
    summary: "Read or wait for the newest round's decision",
    input: OfReview.extend({ wait: z.coerce.number<number | string>().min(0).default(0) }),
    output: DecisionReply.nullable(),
    statuses: [200, 204],
    async run(input, { actor, request, reply }) {
      const decision = await waitForDecision(actor, input, request.signal);
      if (!decision) reply.status = 204;
      return decision;
    },
  }),

  "POST /reviews/:id/delivery": route({
    summary: "Confirm that the agent has a round's decision",
    input: OfReview.extend({ round: VersionNumber }),
    output: Done,
    run: (input, { actor }) => confirmDelivery(actor, input).then(() => ({})),
  }),

  "POST /reviews/:id/rounds": route({
    summary: "Reopen a decided review",
    input: OfReview,
    output: ReviewReply,
    run: async (input, { actor, request }) => toReply(await reopenRound(actor, input), request),
  }),

  "POST /reviews/:id/rounds/:round/verdicts/:userId/erasure": route({
    summary: "Erase the note of a verdict for good",
    input: OfReview.extend({ round: Ordinal, userId: PathId }),
    output: Done,
    run: (input, { actor }) => eraseVerdictNote(actor, input).then(() => ({})),
  }),
};
