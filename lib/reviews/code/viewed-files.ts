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
  const [ticks, wholeFile] = await Promise.all([
    db()
      .ViewedFile.where({ reviewId: review.id, authorId: identityOf(actor).id })
      .select("fingerprint")
      .all(),
    db().WholeFile.select("fingerprint").first({ reviewId: review.id, version }),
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
  if (input.viewed) await db().ViewedFile.createAndCount([tick], { onConflict: "skip" });
  else await db().ViewedFile.where(tick).deleteAndCount();
}
