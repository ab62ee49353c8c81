import sql from "sql-template-tag";
import type { Actor } from "@/lib/access/actor";
import { authorizeReview, authorizeWorkspace, visibleReviewsSql } from "@/lib/access/policy";
import { publish } from "@/lib/db/bus";
import { db } from "@/lib/db/client";
import { query } from "@/lib/db/query";
import type { Review } from "@/lib/db/rows";
import { Problem } from "@/lib/model/problem";
import { forgetReview } from "../cache";
import { inBinOf } from "./list-reviews";

/** To everyone, a review in the bin is not found: its sockets close and its links stop working. */
export async function moveToBin(actor: Actor, id: string): Promise<void> {
  await authorizeReview(actor, "delete", id);
  await db().Review.where({ id }).updateAndCount({ deletedAt: new Date() });
  publish("access", id);
  publish("review", id);
}

export async function restoreFromBin(actor: Actor, id: string): Promise<Review> {
  await authorizeReview(actor, "delete", id, { binned: true });
  return db().Review.where({ id }).updateAll({ deletedAt: null }).firstOrThrow();
}

export async function eraseFromBin(actor: Actor, id: string): Promise<void> {
  await authorizeReview(actor, "delete", id, { binned: true });
  if (!(await erase(id)))
    throw new Problem("conflict", "This review is not in the bin. Move it there first.");
}

/** Erases the reviews in the actor's own bin, and says how many there were. */
export async function emptyBin(actor: Actor): Promise<number> {
  const member = await authorizeWorkspace(actor, "view");
  const binned = await query<{ id: string }>(sql`
    SELECT r.id FROM "Review" r WHERE ${visibleReviewsSql(actor)} AND ${inBinOf({ actor, ...member })}`);
  let erased = 0;
  // One at a time, so that live rooms get the database in between.
  for (const { id } of binned) if (await erase(id)) erased++;
  return erased;
}

/** Every table that holds a part of a review cascades from its row. False if it was restored. */
async function erase(id: string): Promise<boolean> {
  const erased = await db()
    .Review.where({ id })
    .where(({ deletedAt }) => deletedAt.isNotNull())
    .deleteAndCount();
  if (erased > 0) forgetReview(id);
  return erased > 0;
}
