/**
 * `planroom login`, after RFC 8628: the command shows a short code and polls with a long one,
 * while its user confirms the short code in any browser. The result is an agent token.
 */
import { randomInt } from "node:crypto";
import { db, transaction } from "@/lib/db/client";
import type { DeviceLogin } from "@/lib/db/rows";
import { Problem } from "@/lib/model/problem";
import type { Actor } from "./actor";
import { countAttempt } from "./attempts";
import { fromNow, LIFETIMES, unexpired } from "./lifetimes";
import { authorizeAccount, authorizeWorkspace } from "./policy";
import { hashSecret, newSecret } from "./secrets";
import { mintToken } from "./tokens";

/** No vowels, so no words, and nothing that looks like a digit. */
const LETTERS = "BCDFGHJKLMNPQRSTVWXZ";

export async function startDeviceLogin(
  name: string,
  address: string,
): Promise<{ deviceCode: string; userCode: string }> {
  await countAttempt("device-login", { address });
  const deviceCode = newSecret();
  const code = Array.from({ length: 8 }, () => LETTERS[randomInt(LETTERS.length)]).join("");
  await db().DeviceLogin.create({
    secretHash: hashSecret(deviceCode),
    userCode: code,
    name,
    address,
    expiresAt: fromNow(LIFETIMES.deviceLogin),
  });
  return { deviceCode, userCode: `${code.slice(0, 4)}-${code.slice(4)}` };
}

/** The login that waits under a code, however it was typed. */
export async function findDeviceLogin(
  actor: Actor,
  typed: string,
  address: string,
): Promise<DeviceLogin> {
  const { userId } = authorizeAccount(actor);
  const forgive = await countAttempt("device-code", { address, account: userId });
  const userCode = typed.toUpperCase().replace(/[^A-Z]/g, "");
  const login = await db().DeviceLogin.where(unexpired).first({ userCode, userId: null });
  if (!login)
    throw new Problem("not-found", "No login waits with that code. Run `planroom login` again.");
  await forgive();
  return login;
}

export async function answerDeviceLogin(
  actor: Actor,
  { userCode, approve }: { userCode: string; approve: boolean },
  address: string,
): Promise<void> {
  const { workspaceId, userId } = await authorizeWorkspace(actor, "keep-tokens");
  const { secretHash } = await findDeviceLogin(actor, userCode, address);
  const where = { secretHash, userId: null };
  if (approve) await db().DeviceLogin.where(where).updateAndCount({ workspaceId, userId });
  else await db().DeviceLogin.where(where).deleteAndCount();
}

/** Null until someone confirms. The token is made only now, so it is never stored readable. */
export async function claimDeviceLogin(
  deviceCode: string,
): Promise<{ token: string; user: string; workspace: string } | null> {
  const where = { secretHash: hashSecret(deviceCode) };
  const gone = new Problem("gone", "The login was declined or has expired. Run it again.");
  const login = await db()
    .DeviceLogin.include("membership", (membership) =>
      membership.include("user").include("workspace"),
    )
    .where(unexpired)
    .first(where);
  if (!login) throw gone;
  if (!login.membership) return null;

  const { workspaceId, userId, user, workspace } = login.membership;
  return transaction(async (tx) => {
    if (!(await tx.DeviceLogin.where(where).where(unexpired).deleteAndCount())) throw gone;
    const { token } = await mintToken(tx, { workspaceId, userId, name: login.name, kind: "agent" });
    return { token, user: user.name, workspace: workspace.name };
  });
}
