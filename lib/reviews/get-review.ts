import type { Actor } from "@/lib/access/actor";
import { authorizeReview } from "@/lib/access/policy";
import type { Review } from "@/lib/db/rows";
import { type VersionText, versionText } from "./version-text";

export async function getReview(actor: Actor, { id }: { id: string }): Promise<Review> {
  return (await authorizeReview(actor, "read", id)).review;
}

export async function getVersion(
  actor: Actor,
  input: { id: string; version?: number },
): Promise<VersionText & { number: number }> {
  const review = await getReview(actor, input);
  const number = input.version ?? review.version;
  return { number, ...(await versionText(review, number)) };
}
