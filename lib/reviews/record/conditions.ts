/** Conditions on `"Review" r` that the lists share. */
import { Prisma } from "@/lib/db/generated/client";

export const NOT_BINNED = Prisma.sql`r."deletedAt" IS NULL`;

export const ACTIVE = Prisma.sql`${NOT_BINNED} AND r."archivedAt" IS NULL`;

export const AGENT_WAITING = Prisma.sql`(r.status = 'open' AND r."agentWaitingUntil" > now())`;

/** Two index scans rather than an OR over all reviews, since every open home page asks. */
export function waitingFor(userId: string): Prisma.Sql {
  return Prisma.sql`(r.status = 'open' AND r.id IN (
    SELECT r.id FROM "Review" r WHERE r."ownerId" = ${userId} AND ${AGENT_WAITING}
    UNION ALL
    SELECT r.id FROM "Reviewer" asked JOIN "Review" r ON r.id = asked."reviewId"
    WHERE asked."userId" = ${userId} AND r.status = 'open' AND NOT EXISTS (SELECT FROM "Verdict" given
      WHERE (given."reviewId", given."roundNumber", given."userId") = (r.id, r.round, ${userId}))))`;
}

export function unreadBy(userId: string): Prisma.Sql {
  return Prisma.sql`
    (SELECT e.at FROM "Event" e WHERE e."reviewId" = r.id AND e."actorId" <> ${userId}
      ORDER BY e.id DESC LIMIT 1)
    > coalesce((SELECT v.at FROM "Visit" v WHERE v."reviewId" = r.id AND v."userId" = ${userId}),
      '-infinity')`;
}
