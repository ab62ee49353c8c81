import type { Pool, PoolClient } from "pg";
import type { Draft } from "../guard/draft";
import type { Erasure } from "./compact";

/** One row of a room's log, and all that is written with it. */
export interface Commit {
  reviewId: string;
  seq: number;
  draft: Draft;
  /** The draft, encoded. They are stored end to end. */
  updates: Uint8Array[];
  /** Each the JSON of `[reviewId, entry]`. */
  put: string[];
  /** The ids of entries that are gone. */
  removed: string[];
  /** Each the JSON of an `EntryEvent` with its `reviewId`. */
  events: string[];
  notify: boolean;
  erasures: Erasure[];
}

export function sizeOf({ updates }: Commit): number {
  return updates.reduce((sum, update) => sum + update.length, 0);
}

/**
 * A room's commit holds only if its `roomSeq` is the one before. The log's key alone would not do:
 * compaction frees old numbers, which a process that has fallen behind could take again. A review
 * whose row is locked is skipped, so that no room waits for another's transaction.
 */
const COMMIT = `
  WITH won AS (
    UPDATE "Review" r
    SET "roomSeq" = c.seq, "activityAt" = CASE WHEN c.active THEN now() ELSE r."activityAt" END
    FROM jsonb_to_recordset($1) AS c (id text, seq int, active boolean, start int, length int),
      LATERAL (
        SELECT ctid FROM "Review" WHERE id = c.id AND "roomSeq" = c.seq - 1
        FOR NO KEY UPDATE SKIP LOCKED
      ) free
    WHERE r.ctid = free.ctid
    RETURNING c.id, c.seq, c.start, c.length
  ), log AS (
    INSERT INTO "RoomUpdate" ("reviewId", seq, data)
    SELECT id, seq, substring($2::bytea FROM start + 1 FOR length) FROM won
  ), put AS (
    INSERT INTO "Entry" ("reviewId", id, author, kind, value)
    SELECT e->>0, e->1->>'id', e->1->>'author', e->1->>'kind', e->1
    FROM jsonb_array_elements($3) e WHERE e->>0 IN (SELECT id FROM won)
    ON CONFLICT ("reviewId", id) DO UPDATE SET kind = excluded.kind, value = excluded.value
  ), events AS (
    INSERT INTO "Event" ("reviewId", "actorId", type, "entryId", detail, notify)
    SELECT "reviewId", "actorId", type, "entryId", detail, notify
    FROM jsonb_to_recordset($4)
      AS e ("reviewId" text, "actorId" text, type text, "entryId" text, detail jsonb, notify boolean)
    WHERE "reviewId" = ANY (ARRAY(SELECT id FROM won))
  )`;

/** Planned afresh each time: a plan kept from when the table was small would scan all of it. */
const REMOVALS = `,
  removed AS (
    DELETE FROM "Entry" e USING unnest($5::text[], $6::text[]) AS gone ("reviewId", id)
    WHERE (e."reviewId", e.id) = (gone."reviewId", gone.id) AND gone."reviewId" IN (SELECT id FROM won)
  )`;

/** Writes several rooms' commits with one statement. Returns the reviews whose commit held. */
export async function writeCommits(
  database: Pool | PoolClient,
  commits: Commit[],
): Promise<Set<string>> {
  let end = 0;
  const heads = commits.map((commit) => {
    const start = end;
    end += sizeOf(commit);
    const active = commit.events.length > 0;
    return { id: commit.reviewId, seq: commit.seq, active, start, length: end - start };
  });
  const values = [
    JSON.stringify(heads),
    Buffer.concat(commits.flatMap(({ updates }) => updates)),
    `[${commits.flatMap(({ put }) => put).join()}]`,
    `[${commits.flatMap(({ events }) => events).join()}]`,
  ];
  const removedIds = commits.flatMap(({ removed }) => removed);
  const removedFrom = commits.flatMap(({ reviewId, removed }) => removed.map(() => reviewId));

  const { rows } = await database.query<{ id: string }>(
    removedIds.length === 0
      ? { name: "commit-rooms", text: `${COMMIT} SELECT id FROM won`, values }
      : {
          text: `${COMMIT}${REMOVALS} SELECT id FROM won`,
          values: [...values, removedFrom, removedIds],
        },
  );
  return new Set(rows.map(({ id }) => id));
}

/** Until the transaction ends, every other commit to the room is skipped. */
export async function lockReview(client: PoolClient, reviewId: string): Promise<void> {
  await client.query(`SELECT FROM "Review" WHERE id = $1 FOR NO KEY UPDATE`, [reviewId]);
}
