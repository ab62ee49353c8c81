/**
 * Writes a review's index in short statements, so that the embedded database's one connection is
 * never held for long. Each takes effect only while the index is as its run first found it: an
 * erasure, or a run in another process that finished first, makes the rest of the run a no-op.
 */
import { pool } from "@/lib/db/client";
import type { SearchIndex, SearchSource } from "@/lib/db/rows";
import { randomId } from "@/lib/model/id";
import type { Block } from "./blocks";

export interface Run {
  found: SearchIndex;
  build: string;
}

/** An index that a crash rolls back is merely stale, so its commits need not wait for the disk. */
const NO_FSYNC = `set_config('synchronous_commit', 'off', true) IS NOT NULL`;

/** Undefined if the review is gone. */
export async function startRun(reviewId: string): Promise<Run | undefined> {
  const { rows } = await pool().query<SearchIndex>(
    `INSERT INTO "SearchIndex" AS i ("reviewId", build)
     SELECT id, $2 FROM "Review" WHERE id = $1 AND ${NO_FSYNC} FOR KEY SHARE
     ON CONFLICT ("reviewId") DO UPDATE SET build = i.build RETURNING *`,
    [reviewId, randomId()],
  );
  return rows[0] && { found: rows[0], build: randomId() };
}

export async function addBlocks(run: Run, blocks: (Block & { ordinal: number })[]): Promise<void> {
  await pool().query(
    `WITH i AS (SELECT "reviewId" FROM "SearchIndex" WHERE "reviewId" = $1 AND build = $2 FOR SHARE)
     INSERT INTO "SearchBlock" ("reviewId", build, ordinal, source, version, place, words)
     SELECT i."reviewId", $3, b.* FROM i, json_to_recordset($4)
       AS b(ordinal int, source "SearchSource", version int, place jsonb, words text)
     WHERE ${NO_FSYNC}`,
    [run.found.reviewId, run.found.build, run.build, JSON.stringify(blocks)],
  );
}

/** The state of the review that a run indexed. */
export type Progress = Omit<SearchIndex, "reviewId" | "build" | "signature">;

/** What a run indexed afresh. */
export interface Scope {
  sources: SearchSource[];
  fromVersion: number;
}

/** Drops the blocks that the run has replaced. False if the run no longer counts. */
export async function finishRun(
  run: Run,
  { title, version, roomSeq, erasures, clearances }: Progress,
  { sources, fromVersion }: Scope,
  signature: Uint8Array,
): Promise<boolean> {
  const progress = [title, version, roomSeq, erasures, clearances];
  const { rowCount } = await pool().query(
    `WITH i AS (
       UPDATE "SearchIndex" SET (build, signature, title, version, "roomSeq", erasures, clearances)
         = ($3, $4, $7, $8, $9, $10, $11)
       WHERE "reviewId" = $1 AND build = $2 RETURNING "reviewId"
     ), replaced AS (
       DELETE FROM "SearchBlock" b USING i WHERE b."reviewId" = i."reviewId" AND b.build <> $3
         AND b.source = ANY($5::"SearchSource"[]) AND (b.version IS NULL OR b.version >= $6)
     )
     SELECT ${NO_FSYNC} FROM i`,
    [run.found.reviewId, run.found.build, run.build, signature, sources, fromVersion, ...progress],
  );
  return rowCount === 1;
}
