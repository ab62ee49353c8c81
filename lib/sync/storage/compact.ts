import type { Pool, PoolClient } from "pg";

/** Replaces the log up to `seq` with a snapshot, in one statement. A newer snapshot stays. */
export async function compact(
  database: Pool | PoolClient,
  reviewId: string,
  seq: number,
  snapshot: Uint8Array,
): Promise<void> {
  await database.query(
    `WITH saved AS (
       INSERT INTO "RoomSnapshot" AS s ("reviewId", seq, data) VALUES ($1, $2, $3)
       ON CONFLICT ("reviewId") DO UPDATE SET seq = $2, data = excluded.data WHERE s.seq < $2
       RETURNING seq
     )
     DELETE FROM "RoomUpdate" WHERE "reviewId" = $1 AND seq <= (SELECT seq FROM saved)`,
    [reviewId, seq, snapshot],
  );
}

/** Whose text is to leave the timeline: some entries' whole, or all quotes of a version. */
export type Erasure = { ids: string[] } | { version: number };

export async function scrubEvents(
  client: PoolClient,
  reviewId: string,
  erasure: Erasure,
): Promise<void> {
  if ("ids" in erasure) {
    await client.query(
      `UPDATE "Event" SET detail = detail - 'text' - 'quote' || '{"erased": true}', notify = false
       WHERE "reviewId" = $1 AND "entryId" = ANY ($2)`,
      [reviewId, erasure.ids],
    );
  } else {
    await client.query(
      `UPDATE "Event" SET detail = detail - 'quote'
       WHERE "reviewId" = $1 AND type LIKE 'note.%' AND detail->'version' = to_jsonb($2::int)`,
      [reviewId, erasure.version],
    );
  }
}
