import { type Actor, identityOf } from "@/lib/access/actor";
import type { Review } from "@/lib/db/rows";
import { Problem } from "@/lib/model/problem";
import { type Change, changeReview } from "../change-review";
import { loadState } from "../read-state";
import type { VerdictKind } from "../review-state";
import { requireContent } from "../version-text";
import { closeRound } from "./close-round";
import { outcomeOf, type Tally } from "./round-rules";

interface NewVerdict {
  id: string;
  version: number;
  verdict: VerdictKind;
  note?: string;
  previewHash?: string;
}

/** Gives or changes the actor's verdict, and closes the round if that completes it. */
export function giveVerdict(actor: Actor, input: NewVerdict): Promise<Review> {
  const { id, version, verdict, note, previewHash } = input;
  return changeReview(actor, "give-verdict", id, async (review) => {
    await requireOpenRound(review, version);
    const tally = withVerdict(await loadState(review), actor, verdict, note);
    const byOwner = identityOf(actor).id === review.ownerId;
    const outcome = outcomeOf(tally, byOwner);
    const recorded = recordLastVerdict(review, tally);
    if (!outcome) return [recorded];

    const sending = byOwner && previewHash !== undefined ? { previewHash } : undefined;
    return [recorded, await closeRound(actor, review, tally, outcome, sending)];
  });
}

export async function requireOpenRound(review: Review, version: number): Promise<void> {
  if (version !== review.version)
    throw new Problem(
      "conflict",
      `You reviewed version ${version}, but the newest is version ${review.version}. Read that one, then decide.`,
    );
  if (review.status !== "open")
    throw new Problem(
      "conflict",
      `Version ${version} has been decided already. The review's owner can reopen it.`,
    );
  await requireContent(review);
}

/** The tally with the actor's verdict last. With no `note`, a repeated verdict keeps its own. */
export function withVerdict(
  tally: Tally,
  actor: Actor,
  verdict: VerdictKind,
  note?: string,
): Tally {
  const by = { id: identityOf(actor).id, name: actor.name };
  const repeated = tally.verdicts.find((one) => one.by.id === by.id && one.verdict === verdict);
  const given = { by, verdict, note: (note ?? repeated?.note)?.trim() || null, at: Date.now() };
  return { ...tally, verdicts: [...tally.verdicts.filter((one) => one.by.id !== by.id), given] };
}

export function recordLastVerdict(review: Review, { verdicts }: Tally): Change {
  const { by, verdict, note, at } = verdicts.at(-1)!;
  const key = { reviewId: review.id, roundNumber: review.round, userId: by.id };
  const update = { approve: verdict === "approve", note, createdAt: new Date(at) };
  return {
    write: (tx) =>
      tx.Verdict.upsert({
        create: { ...key, ...update },
        update,
      }),
    events: [
      { type: "verdict.given", detail: { version: review.version, round: review.round, verdict } },
    ],
  };
}
