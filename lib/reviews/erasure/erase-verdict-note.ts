import type { Actor } from "@/lib/access/actor";
import { authorizeReview } from "@/lib/access/policy";
import { db } from "@/lib/db/client";
import { Problem } from "@/lib/model/problem";
import { scrub } from "./scrub";

/** The verdict itself stands. */
export async function eraseVerdictNote(
  actor: Actor,
  { id, round, userId }: { id: string; round: number; userId: string },
): Promise<void> {
  await authorizeReview(actor, "erase", id);
  const where = { reviewId: id, roundNumber: round, userId };
  const changed = await db().Verdict.where(where).updateAndCount({ note: null });
  if (changed === 0) throw new Problem("not-found", `Round ${round} has no verdict by ${userId}.`);

  await scrub(actor, id, (material, { number }) => {
    if (number !== round) return undefined;
    const verdicts = material.preface.verdicts?.filter(({ writer }) => writer.id !== userId);
    return { ...material, preface: { ...material.preface, verdicts } };
  });
}
