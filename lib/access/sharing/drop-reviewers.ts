import type { Tx } from "@/lib/db/client";
import type { Prisma } from "@/lib/db/generated/client";

/**
 * No round should wait for someone who can no longer answer. Returns the reviews that did, or that
 * counted their verdict.
 */
export async function dropReviewers(
  tx: Tx,
  review: Prisma.ReviewWhereInput,
  userId: string | { notIn: string[] },
): Promise<string[]> {
  const theirs = { some: { userId } };
  const judged = { status: "open", rounds: { some: { verdicts: theirs } } } as const;
  const changed = await tx.review.updateManyAndReturn({
    where: { ...review, OR: [{ reviewers: theirs }, judged] },
    data: { revision: { increment: 1 } },
    select: { id: true },
  });
  await tx.reviewer.deleteMany({ where: { review, userId } });
  return changed.map(({ id }) => id);
}
