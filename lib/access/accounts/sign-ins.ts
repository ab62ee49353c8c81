import Bowser from "bowser";
import { publish } from "@/lib/db/bus";
import { db } from "@/lib/db/client";
import type { SignIn } from "@/lib/db/rows";
import { randomId } from "@/lib/model/id";
import { Problem } from "@/lib/model/problem";
import type { Actor } from "../actor";
import { fromNow, LIFETIMES, unexpired } from "../lifetimes";
import { addressOf } from "../origin";
import { authorizeAccount } from "../policy";
import { hashSecret, newSecret } from "../secrets";

/** Returns the session cookie's value. The browser starts in the workspace last joined. */
export async function startSignIn(userId: string, headers: Headers): Promise<string> {
  const secret = newSecret();
  await db().SignIn.create({
    id: randomId(),
    secretHash: hashSecret(secret),
    userId,
    device: describeDevice(headers.get("user-agent")),
    address: addressOf(headers),
    expiresAt: fromNow(LIFETIMES.signIn),
  });
  return secret;
}

function describeDevice(userAgent: string | null): string {
  const { browser, os } = Bowser.parse(userAgent?.slice(0, 300) || "unknown");
  return [browser.name || "A browser", os.name].filter(Boolean).join(" on ");
}

/** Ends sign-ins, and with them their open sockets. Returns how many there were. */
export async function endSignIns(
  which: { secretHash: string } | { userId: string } | { userId: string; id: string },
  { except = "" } = {},
): Promise<number> {
  const ended = await db()
    .SignIn.where(which)
    .where(({ id }) => id.neq(except))
    .select("userId")
    .deleteAll();
  for (const userId of new Set(ended.map((signIn) => signIn.userId))) publish("access", userId);
  return ended.length;
}

export async function listSignIns(actor: Actor): Promise<(SignIn & { current: boolean })[]> {
  const { userId, credential } = authorizeAccount(actor);
  const signIns = await db()
    .SignIn.where({ userId })
    .where(unexpired)
    .orderBy(({ lastUsedAt }) => lastUsedAt.desc())
    .all();
  return signIns.map((signIn) => ({ ...signIn, current: signIn.id === credential.id }));
}

export async function signOutDevice(actor: Actor, id: string): Promise<void> {
  const { userId } = authorizeAccount(actor);
  if (!(await endSignIns({ id, userId })))
    throw new Problem("not-found", "That device is not signed in.");
}
