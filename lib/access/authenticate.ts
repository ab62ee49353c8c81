/** Who is calling. This runs on every request, so each credential costs one prepared query. */
import { pool } from "@/lib/db/client";
import type { Actor, GuestActor, UserActor } from "./actor";
import { readCookie } from "./cookies";
import { MINUTE } from "./lifetimes";
import { isSameOrigin } from "./origin";
import { canSee } from "./policy";
import { hashSecret } from "./secrets";

interface CredentialRow {
  id: string;
  userId: string;
  userName: string;
  operator: boolean;
  lastUsedAt: Date | null;
}

/**
 * One browser can be a user and also a guest of several reviews; `reviewId` settles which it is
 * now. Cookies count for nothing in a request that another site's page made.
 */
export async function authenticate(headers: Headers, reviewId?: string): Promise<Actor | null> {
  const token = bearerToken(headers);
  if (token !== undefined) return byToken(token);
  if (!isSameOrigin(headers)) return null;

  const session = readCookie(headers, "session");
  const user = session ? await bySignIn(session) : null;
  const browser = readCookie(headers, "guest");
  if (!browser || (user && (!reviewId || (await canSee(user, reviewId))))) return user;
  const guest = await byGuestCookie(browser, reviewId);
  return user && guest?.reviewId !== reviewId ? user : guest;
}

export function bearerToken(headers: Headers): string | undefined {
  return /^Bearer +(.+)$/i.exec(headers.get("authorization") ?? "")?.[1];
}

async function byToken(secret: string): Promise<Actor | null> {
  const { rows } = await pool().query<
    CredentialRow & { kind: string; name: string; workspaceId: string }
  >({
    name: "by-token",
    text: `SELECT t.id, t.kind, t.name, t."workspaceId", t."userId", t."lastUsedAt",
            u.name AS "userName", u.operator
     FROM "Token" t JOIN "User" u ON u.id = t."userId"
     WHERE t."secretHash" = $1`,
    values: [hashSecret(secret)],
  });
  const [row] = rows;
  if (!row) return null;
  await recordUse("Token", row);
  const { id, name, userId, userName, operator, workspaceId } = row;
  if (row.kind === "agent")
    return { kind: "agent", tokenId: id, name, userId, userName, workspaceId };
  const credential = { kind: "token", id } as const;
  return { kind: "user", userId, name: userName, operator, credential, workspaceId };
}

export async function bySignIn(secret: string): Promise<UserActor | null> {
  const { rows } = await pool().query<CredentialRow & { workspaceId: string | null }>({
    name: "by-sign-in",
    text: `SELECT s.id, s."userId", s."lastUsedAt", u.name AS "userName", u.operator,
            (SELECT m."workspaceId" FROM "Membership" m WHERE m."userId" = u.id
             ORDER BY m."workspaceId" = s."workspaceId" DESC, m."createdAt" DESC
             LIMIT 1) AS "workspaceId"
     FROM "SignIn" s JOIN "User" u ON u.id = s."userId"
     WHERE s."secretHash" = $1 AND s."expiresAt" > now()`,
    values: [hashSecret(secret)],
  });
  const [row] = rows;
  if (!row) return null;
  await recordUse("SignIn", row);
  const { id, userId, userName, operator, workspaceId } = row;
  const credential = { kind: "sign-in", id } as const;
  return { kind: "user", userId, name: userName, operator, credential, workspaceId };
}

async function byGuestCookie(secret: string, reviewId?: string): Promise<GuestActor | null> {
  const { rows } = await pool().query<GuestActor>({
    name: "by-guest-cookie",
    text: `SELECT 'guest' AS kind, g.id AS "guestId", g.name, g."linkId", g."reviewId"
     FROM "Guest" g JOIN "GuestLink" l ON l.id = g."linkId"
     WHERE g."browserHash" = $1 AND l."expiresAt" > now()
     ORDER BY g."reviewId" = $2 DESC LIMIT 1`,
    values: [hashSecret(secret), reviewId ?? ""],
  });
  return rows[0] ?? null;
}

/** To the minute, so that a busy caller's reads do not each cost a commit. */
async function recordUse(table: "Token" | "SignIn", row: CredentialRow): Promise<void> {
  if (row.lastUsedAt && Date.now() - row.lastUsedAt.getTime() < MINUTE) return;
  await pool().query(`UPDATE "${table}" SET "lastUsedAt" = now() WHERE id = $1`, [row.id]);
}
