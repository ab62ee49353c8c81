import { and, or } from "@prisma/orm-postgres/orm-client";
import type { Tx } from "@/lib/db/client";
import type { Condition, TextField } from "@/lib/db/rows";

/**
 * No round should wait for someone who can no longer answer. Returns the reviews that did, or that
 * counted their verdict.
 */
export async function dropReviewers(
  tx: Tx,
  reviews: { id: string } | { workspaceId: string },
  who: string | { allBut: string[] },
): Promise<string[]> {
  const theirs = ({ userId }: { userId: TextField }): Condition =>
    typeof who === "string" ? userId.eq(who) : userId.notIn(who.allBut);
  const changed = await tx.Review.where(reviews)
    .where(({ reviewers, status, rounds }) =>
      or(
        reviewers.some(theirs),
        and(
          status.eq("open"),
          rounds.some(({ verdicts }) => verdicts.some(theirs)),
        ),
      ),
    )
    .select("id")
    .updateAll(({ revision }, { fns }) => ({
      revision: fns.raw`${revision} + 1`.returns("pg/int4@1"),
    }));
  await tx.Reviewer.where(({ review }) => review.some(reviews))
    .where(theirs)
    .deleteAndCount();
  return changed.map(({ id }) => id);
}
