import type { Actor } from "@/lib/access/actor";
import { audienceOf, type Person } from "@/lib/access/audience";
import type { Review } from "@/lib/db/rows";
import { Problem } from "@/lib/model/problem";
import { changeReview } from "../change-review";
import { loadState } from "../read-state";
import { closeIfComplete } from "./settle-rounds";

/** Adds to those whose verdict every round waits for. */
export function requestReviewers(
  actor: Actor,
  { id, emails = [], userIds = [] }: { id: string; emails?: string[]; userIds?: string[] },
): Promise<Review> {
  return changeReview(actor, "organise", id, async (review) => {
    const [state, audience] = await Promise.all([loadState(review), audienceOf(review)]);
    const named = new Set([
      ...emails.map((email) => findReviewer(audience, "email", email.trim().toLowerCase())),
      ...userIds.map((userId) => findReviewer(audience, "id", userId)),
    ]);
    const reviewers = [...named]
      .filter((person) => !state.reviewers.some((known) => known.id === person.id))
      .map(({ id, name }) => ({ id, name }));
    if (reviewers.length === 0) return [];

    const data = reviewers.map((person) => ({ reviewId: id, userId: person.id }));
    return [
      {
        write: (tx) => tx.Reviewer.createAndCount(data, { onConflict: "skip" }),
        events: [{ type: "review.requested", detail: { reviewers } }],
      },
      ...(await closeIfComplete(actor, review, {
        ...state,
        reviewers: [...state.reviewers, ...reviewers],
      })),
    ];
  });
}

export function withdrawReviewer(
  actor: Actor,
  { id, userId }: { id: string; userId: string },
): Promise<Review> {
  return changeReview(actor, "organise", id, async (review) => {
    const state = await loadState(review);
    const reviewer = state.reviewers.find((person) => person.id === userId);
    if (!reviewer) return [];
    const reviewers = state.reviewers.filter((person) => person !== reviewer);
    return [
      {
        write: (tx) => tx.Reviewer.where({ reviewId: id, userId }).deleteAndCount(),
        events: [{ type: "review.withdrawn", detail: { reviewer } }],
      },
      ...(await closeIfComplete(actor, review, { ...state, reviewers })),
    ];
  });
}

function findReviewer(audience: Person[], field: "id" | "email", value: string): Person {
  const person = audience.find((member) => member[field] === value);
  if (!person)
    throw new Problem(
      "invalid",
      `${value} is not a member who can see this review. Invite them, or give them access, first.`,
    );
  if (person.role === "viewer")
    throw new Problem("invalid", `${person.name} is a viewer, and viewers give no verdicts.`);
  return person;
}
