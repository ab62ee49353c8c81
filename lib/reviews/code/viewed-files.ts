import { type Actor, identityOf } from "@/lib/access/actor";
import { db } from "@/lib/db/client";
import { Problem } from "@/lib/model/problem";
import { authorizeDiff, listingOf, type OfDiff } from "./listing";

/** What can change about a version while it is being read. Ticks are private to their reader. */
export async function readDiffState(
  actor: Actor,
  input: OfDiff,
): Promise<{ viewed: string[]; expandable: boolean }> {
  const { review, version } = await authorizeDiff(actor, "read", input);
  const select = { fingerprint: true };
  const [ticks, wholeFile] = await Promise.all([
    db().viewedFile.findMany({
      where: { reviewId: review.id, authorId: identityOf(actor).id },
      select,
    }),
    db().wholeFile.findFirst({ where: { reviewId: review.id, version }, select }),
  ]);
  return { viewed: ticks.map(({ fingerprint }) => fingerprint), expandable: wholeFile !== null };
}

export async function markViewed(
  actor: Actor,
  input: OfDiff & { since?: number; fingerprint: string; viewed: boolean },
): Promise<void> {
  const { review, version } = await authorizeDiff(actor, "read", input);
  const { fingerprint } = input;
  const { files } = await listingOf(review, version, input.since);
  if (!files.some((file) => file.fingerprint === fingerprint)) {
    throw new Problem("not-found", `Version ${version} has no file with that fingerprint.`);
  }
  const tick = { reviewId: review.id, authorId: identityOf(actor).id, fingerprint };
  if (input.viewed) await db().viewedFile.createMany({ data: tick, skipDuplicates: true });
  else await db().viewedFile.deleteMany({ where: tick });
}
