/** Reads what the policy judges by: how an actor stands towards a review, in one query. */
import sql, { type Sql } from "sql-template-tag";
import { pool } from "@/lib/db/client";
import contract from "@/lib/db/generated/contract.json" with { type: "json" };
import type { Review, Role } from "@/lib/db/rows";
import type { Actor } from "./actor";

export type Standing = Role | "commenting-guest" | "reading-guest";

/** Sockets and long polls outlive their request, so the credential is checked again each time. */
const CREDENTIAL = {
  "sign-in": `SELECT FROM "SignIn" WHERE id = $2 AND "expiresAt" > now()`,
  token: `SELECT FROM "Token" WHERE id = $2`,
  guest: `SELECT FROM "GuestLink" WHERE id = $2 AND "expiresAt" > now()`,
};

/** The condition that no restriction keeps `"Review" r` from a member of its workspace. */
export function openToSql(userId: Sql): Sql {
  return sql`(NOT r.restricted OR r."ownerId" = ${userId} OR EXISTS (
    SELECT FROM "ReviewGrant" g WHERE g."reviewId" = r.id AND g."userId" = ${userId}))`;
}

const MEMBER_STANDING = `
  SELECT m.role FROM "Membership" m
  WHERE m."workspaceId" = r."workspaceId" AND m."userId" = $3
    AND ${openToSql(sql`m."userId"`).text}`;

const GUEST_STANDING = `
  SELECT CASE WHEN l."canComment" THEN 'commenting-guest' ELSE 'reading-guest' END
  FROM "GuestLink" l JOIN "Guest" g ON g."linkId" = l.id
  WHERE l.id = $2 AND g.id = $3 AND l."reviewId" = r.id`;

/** A prepared `r.*` would fail once a newer release, running alongside, had added a column. */
const COLUMNS = Object.keys(contract.storage.namespaces.public.entries.table.Review.columns)
  .map((column) => `r."${column}"`)
  .join();

type Row = Review & {
  live: boolean;
  standing: Standing | null;
};

function credentialOf(actor: Actor): { kind: keyof typeof CREDENTIAL; id: string } {
  if (actor.kind === "user") return actor.credential;
  if (actor.kind === "agent") return { kind: "token", id: actor.tokenId };
  return { kind: "guest", id: actor.linkId };
}

export async function standingTowards(
  actor: Actor,
  reviewId: string,
): Promise<{ review: Review; standing: Standing } | "unseen" | "revoked"> {
  const credential = credentialOf(actor);
  const isGuest = actor.kind === "guest";
  const { rows } = await pool().query<Row>({
    name: `standing-by-${credential.kind}`,
    text: `SELECT ${COLUMNS}, EXISTS (${CREDENTIAL[credential.kind]}) AS live,
            (${isGuest ? GUEST_STANDING : MEMBER_STANDING}) AS standing
     FROM "Review" r WHERE r.id = $1`,
    values: [reviewId, credential.id, isGuest ? actor.guestId : actor.userId],
  });
  if (!rows[0]) return "unseen";
  const { live, standing, ...review } = rows[0];
  if (!live) return "revoked";
  const outsideToken =
    !isGuest && credential.kind === "token" && actor.workspaceId !== review.workspaceId;
  if (!standing || outsideToken) return "unseen";
  return { review, standing };
}

export async function roleIn(workspaceId: string, userId: string): Promise<Role | undefined> {
  const { rows } = await pool().query<{ role: Role }>(
    `SELECT role FROM "Membership" WHERE "workspaceId" = $1 AND "userId" = $2`,
    [workspaceId, userId],
  );
  return rows[0]?.role;
}
