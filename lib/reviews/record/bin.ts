import type { Actor } from "@/lib/access/actor";
import { authorizeReview, authorizeWorkspace, visibleReviewsSql } from "@/lib/access/policy";
import { publish } from "@/lib/db/bus";
import { db } from "@/lib/db/client";
import { Prisma, type Review } from "@/lib/db/generated/client";
import { Problem } from "@/lib/model/problem";
import { forgetReview } from "../cache";
import { inBinOf } from "./list-reviews";
import { select } from "./select";

/** To everyone, a review in the bin is not found: its sockets close and its links stop working. */
export async function moveToBin(actor: Actor, id: string): Promise<void> {
  await authorizeReview(actor, "delete", id);
  await db().review.update({ where: { id }, data: { deletedAt: new Date() } });
  publish("access", id);
  publish("review", id);
}

export async function restoreFromBin(actor: Actor, id: string): Promise<Review> {
  await authorizeReview(actor, "delete", id, { binned: true });
  return db().review.update({ where: { id }, data: { deletedAt: null } });
}

export async function eraseFromBin(actor: Actor, id: string): Promise<void> {
  await authorizeReview(actor, "delete", id, { binned: true });
  if (!(await erase(id)))
    throw new Problem("conflict", "This review is not in the bin. Move it there first.");
}

/** Erases the reviews in the actor's own bin, and says how many there were. */
export async function emptyBin(actor: Actor): Promise<number> {
  const member = await authorizeWorkspace(actor, "view");
  const binned = await select<{ id: string }>(Prisma.sql`
    SELECT r.id FROM "Review" r WHERE ${visibleReviewsSql(actor)} AND ${inBinOf({ actor, ...member })}`);
  let erased = 0;
  // One at a time, so that live rooms get the database in between.
  for (const { id } of binned) if (await erase(id)) erased++;
  return erased;
}

/** Every table that holds a part of a review cascades from its row. False if it was restored. */
async function erase(id: string): Promise<boolean> {
  const { count } = await db().review.deleteMany({ where: { id, deletedAt: { not: null } } });
  if (count > 0) forgetReview(id);
  return count > 0;
}
