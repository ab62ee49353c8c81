import type { Tx } from "@/lib/db/client";
import type { Prisma } from "@/lib/db/generated/client";

/** No round should wait for someone who can no longer answer. Returns the reviews affected. */
export async function dropReviewers(tx: Tx, where: Prisma.ReviewerWhereInput): Promise<string[]> {
  const changed = await tx.review.updateManyAndReturn({
    where: { reviewers: { some: where } },
    data: { revision: { increment: 1 } },
    select: { id: true },
  });
  await tx.reviewer.deleteMany({ where });
  return changed.map(({ id }) => id);
}
