/** Conditions on `"Review" r` that the lists share. */
import sql, { type Sql } from "sql-template-tag";

export const NOT_BINNED = sql`r."deletedAt" IS NULL`;

export const ACTIVE = sql`${NOT_BINNED} AND r."archivedAt" IS NULL`;

export const AGENT_WAITING = sql`(r.status = 'open' AND r."agentWaitingUntil" > now())`;

export function waitingFor(userId: string): Sql {
  return sql`((${AGENT_WAITING} AND r."ownerId" = ${userId}) OR (r.status = 'open'
    AND EXISTS (SELECT FROM "Reviewer" asked WHERE asked."reviewId" = r.id AND asked."userId" = ${userId})
    AND NOT EXISTS (SELECT FROM "Verdict" given
      WHERE (given."reviewId", given."roundNumber", given."userId") = (r.id, r.round, ${userId}))))`;
}

/** Every open home page counts these, so two indexes narrow them down first. */
export function waitingView(userId: string): Sql {
  return sql`${ACTIVE} AND ${waitingFor(userId)} AND r.id = ANY(ARRAY(
    SELECT id FROM "Review" WHERE "ownerId" = ${userId} AND "agentWaitingUntil" > now()
    UNION ALL SELECT "reviewId" FROM "Reviewer" WHERE "userId" = ${userId}))`;
}

/** With `=` for the range, Postgres reads every event for each review while reviews are few. */
export function unreadBy(userId: string): Sql {
  return sql`
    (SELECT e.at FROM "Event" e
      WHERE e."reviewId" BETWEEN r.id AND r.id AND e."actorId" <> ${userId}
      ORDER BY e."reviewId" DESC, e.id DESC LIMIT 1)
    > coalesce((SELECT v.at FROM "Visit" v WHERE v."reviewId" = r.id AND v."userId" = ${userId}),
      '-infinity')`;
}
