import sql from "sql-template-tag";
import type { Actor } from "@/lib/access/actor";
import { authorizeReview } from "@/lib/access/policy";
import { query } from "@/lib/db/query";
import { markStatusRead } from "@/lib/notify/inbox";

/** Clears the unread mark, and notes the newest version that the person has looked at. */
export async function markSeen(actor: Actor, id: string, version: number): Promise<void> {
  const { review } = await authorizeReview(actor, "read", id);
  // A guest has no list, and what an agent reads its person has not seen.
  if (actor.kind !== "user") return;
  await query(sql`
    INSERT INTO "Visit" AS v ("reviewId", "userId", version, at)
    VALUES (${id}, ${actor.userId}, ${Math.min(version, review.version)}, now())
    ON CONFLICT ("reviewId", "userId")
    DO UPDATE SET version = greatest(v.version, excluded.version), at = excluded.at`);
  if (version >= review.version) await markStatusRead(actor.userId, id);
}
