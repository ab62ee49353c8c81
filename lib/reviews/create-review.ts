import { type Actor, identityOf } from "@/lib/access/actor";
import { defaultReviewers } from "@/lib/access/default-reviewers";
import { authorizeWorkspace } from "@/lib/access/policy";
import { db, transaction, type Tx } from "@/lib/db/client";
import type { Review } from "@/lib/db/rows";
import type { ReviewKind } from "@/lib/model/document";
import { randomId } from "@/lib/model/id";
import { LIMITS } from "@/lib/model/limits";
import { offload } from "@/lib/runtime/offload";
import { SharedText, type Text } from "@/lib/runtime/shared-text";
import { announceEvents, type NewEvent, writeEvents } from "./events";
import { insertVersion } from "./insert-version";
import { TEXTS } from "./kinds/texts";
import { keepNewest } from "./version-text";

export interface NewReview {
  content: Text;
  /** Detected when absent. */
  kind?: ReviewKind;
  /** Taken from the text when absent. */
  title?: string;
  project?: string;
  branch?: string;
}

/** `alongside` writes whatever must be committed with the review. */
export async function createReview(
  actor: Actor,
  input: NewReview,
  alongside?: (tx: Tx, review: Review) => Promise<unknown>,
): Promise<Review> {
  const { workspaceId, userId: ownerId } = await authorizeWorkspace(actor, "create-review");
  const { project, branch } = input;
  const content = SharedText.from(input.content);
  const description = await offload("describeText", content, input.kind);
  const { kind } = description;
  const title = toTitle(input.title) || toTitle(description.title) || untitled(kind);
  const reviewers = await usersById(await defaultReviewers({ workspaceId, ownerId, project }));

  const events: NewEvent[] = [{ type: "version.added", detail: { version: 1 } }];
  if (reviewers.length > 0) events.push({ type: "review.requested", detail: { reviewers } });

  const review = await transaction(async (tx) => {
    const reviewId = randomId();
    const created = await tx.Review.create({
      id: reviewId,
      workspaceId,
      ownerId,
      kind,
      title,
      project,
      branch,
    });
    await insertVersion(tx, actor, { reviewId, number: 1, content }, description);
    await tx.Round.createAndCount([{ reviewId, number: 1, version: 1 }]);
    await tx.Reviewer.createAndCount(reviewers.map(({ id }) => ({ reviewId, userId: id })));
    await writeEvents(tx, reviewId, identityOf(actor), events);
    await alongside?.(tx, created);
    return created;
  });
  announceEvents(review.id, events);
  await keepNewest(review, content, description);
  return review;
}

export function untitled(kind: ReviewKind): string {
  return `Untitled ${TEXTS[kind].noun}`;
}

export function toTitle(text?: string | null): string {
  const line = (text ?? "").replace(/\s+/g, " ").trim();
  if (line.length <= LIMITS.titleLength) return line;
  return `${line.slice(0, LIMITS.titleLength - 1).replace(/\p{Surrogate}$/u, "")}…`;
}

async function usersById(ids: string[]): Promise<{ id: string; name: string }[]> {
  if (ids.length === 0) return [];
  return db()
    .User.where(({ id }) => id.in(ids))
    .select("id", "name")
    .all();
}
