import type { Pool, PoolClient } from "pg";
import { pool } from "@/lib/db/client";
import type { ReviewKind } from "@/lib/model/document";

export interface LogTail {
  seq: number;
  snapshotSeq: number;
  /** Only for a reader who is behind it. */
  snapshot: Buffer | null;
  /** Laid end to end. */
  updates: Buffer | null;
  kind: ReviewKind;
  binned: boolean;
  newVersionLengths: number[];
  erasedVersions: number[];
}

/** Postgres counts code points, and an anchor UTF-16 units. A diff's length is never needed. */
const READ = `
  SELECT r."roomSeq" AS seq, coalesce(s.seq, 0) AS "snapshotSeq",
    CASE WHEN s.seq > $2 THEN s.data END AS snapshot,
    (SELECT string_agg(data, '' ORDER BY seq) FROM "RoomUpdate"
      WHERE "reviewId" = $1 AND seq > $2) AS updates,
    r.kind::text, r."deletedAt" IS NOT NULL AS binned,
    ARRAY(
      SELECT CASE WHEN r.kind = 'code' THEN octet_length(content)
        ELSE length(content) + regexp_count(content, '[\\U00010000-\\U0010FFFF]') END
      FROM "Version" WHERE "reviewId" = $1 AND number > $3 ORDER BY number
    ) AS "newVersionLengths",
    ARRAY(SELECT number FROM "Version" WHERE "reviewId" = $1 AND "erasedAt" IS NOT NULL)
      AS "erasedVersions"
  FROM "Review" r LEFT JOIN "RoomSnapshot" s ON s."reviewId" = r.id
  WHERE r.id = $1`;

/** What a room lacks, as of one moment. Undefined if its review is gone. */
export async function readLog(
  database: Pool | PoolClient,
  reviewId: string,
  known: { seq: number; versions: number },
): Promise<LogTail | undefined> {
  const values = [reviewId, known.seq, known.versions];
  return (await database.query<LogTail>({ name: "read-room", text: READ, values })).rows[0];
}

/** Where each review's log ends. One that is binned or gone is left out. */
export async function readHeads(reviewIds: string[]): Promise<Map<string, number>> {
  const { rows } = await pool().query<{ id: string; roomSeq: number }>(
    `SELECT id, "roomSeq" FROM "Review" WHERE id = ANY ($1) AND "deletedAt" IS NULL`,
    [reviewIds],
  );
  return new Map(rows.map(({ id, roomSeq }) => [id, roomSeq]));
}
