import { z } from "zod";
import type { Actor } from "@/lib/access/actor";
import { authorizeReview } from "@/lib/access/policy";
import { db } from "@/lib/db/client";
import { SentText } from "@/lib/runtime/shared-text";
import { ReviewSummary, summarizeReview } from "../present-review";
import { stateFor } from "../read-state";
import { Outcome, ReviewState } from "../review-state";
import { resolveImage } from "../threads/images";
import { AnnotationReply, presentThreads } from "../threads/present-annotation";
import { readDiscussion } from "../threads/read-threads";
import { versionText } from "../version-text";

const { shape } = ReviewState;

/** Times are in milliseconds. */
export const ReviewExport = ReviewSummary.extend({
  ...ReviewState.pick({ owner: true, tags: true, project: true, branch: true, reviewers: true })
    .shape,
  versions: z.array(shape.versions.element.extend({ content: SentText })),
  /** Placed in the newest version. */
  annotations: z.array(AnnotationReply),
  images: z.array(z.object({ name: z.string(), url: z.string().optional() })),
  rounds: z.array(
    z.object({
      number: z.int(),
      version: z.int(),
      verdicts: shape.verdicts,
      decision: z
        .object({ outcome: Outcome, by: shape.owner, at: z.int(), feedback: z.string() })
        .nullable(),
    }),
  ),
});
export type ReviewExport = z.input<typeof ReviewExport>;

/** The whole review, as far as the actor may read it. */
export async function exportJson(
  actor: Actor,
  { id, origin }: { id: string; origin: string },
): Promise<ReviewExport> {
  const access = await authorizeReview(actor, "read", id);
  const { review } = access;
  const { owner, tags, project, branch, reviewers, ...state } = await stateFor(actor, access);
  const discussion = await readDiscussion(actor, id);

  const versions: ReviewExport["versions"] = [];
  for (const version of state.versions) {
    versions.push({ ...version, content: (await versionText(review, version.number)).content });
  }
  return {
    ...summarizeReview(review, origin),
    ...{ owner, tags, project, branch, reviewers, versions },
    annotations: await presentThreads(review, discussion, discussion.threads),
    images: discussion.images.map(({ image }) => resolveImage(id, discussion, image)),
    rounds: await readRounds(id),
  };
}

async function readRounds(reviewId: string): Promise<ReviewExport["rounds"]> {
  const rounds = await db()
    .Round.where({ reviewId })
    .include("verdicts", (verdicts) =>
      verdicts.include("user").orderBy(({ createdAt }) => createdAt.asc()),
    )
    .include("decision", (decision) =>
      decision.select("approved", "deciderId", "deciderName", "createdAt", "feedback"),
    )
    .orderBy(({ number }) => number.asc())
    .all();
  return rounds.map(({ number, version, verdicts, decision }) => ({
    number,
    version,
    verdicts: verdicts.map(({ user, approve, note, createdAt }) => ({
      by: { id: user.id, name: user.name },
      verdict: approve ? "approve" : "request-changes",
      note,
      at: createdAt.getTime(),
    })),
    decision: decision && {
      outcome: decision.approved ? "approved" : "changes-requested",
      by: { id: decision.deciderId, name: decision.deciderName },
      at: decision.createdAt.getTime(),
      feedback: decision.feedback,
    },
  }));
}
