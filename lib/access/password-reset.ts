import { db, transaction } from "@/lib/db/client";
import { Problem } from "@/lib/model/problem";
import { canSendMail, sendMail } from "@/lib/notify/mailer";
import { publicUrl } from "@/lib/runtime/address";
import { log } from "@/lib/runtime/log";
import { hashPassword } from "./accounts/passwords";
import { endSignIns } from "./accounts/sign-ins";
import { setPassword } from "./accounts/users";
import type { Actor } from "./actor";
import { countAttempt, forgetAttempts } from "./attempts";
import { fromNow, HOUR, LIFETIMES, unexpired } from "./lifetimes";
import { authorizeOperator } from "./policy";
import { hashSecret, newSecret } from "./secrets";

/** For whoever has the server's shell, which is how a locked-out operator gets back in. */
export async function resetLinkFor(email: string, origin = publicUrl()): Promise<string> {
  const user = await db().User.first({ email: email.trim().toLowerCase() });
  if (!user) throw new Problem("not-found", `No account has the address ${email}.`);
  return createLink(user.id, origin, false);
}

/** Never a workspace's admin: the link opens the user's other workspaces too. */
export function makeResetLink(actor: Actor, email: string, origin: string): Promise<string> {
  authorizeOperator(actor);
  return resetLinkFor(email, origin);
}

export async function requestReset(email: string, address: string): Promise<void> {
  if (!canSendMail())
    throw new Problem(
      "conflict",
      "This server sends no e-mail. Ask its operator for a reset link.",
    );
  await countAttempt("reset", { address, account: email });
  // Not awaited: neither the reply nor its timing may tell whether the account exists.
  mailLink(email).catch((err: unknown) => log.error({ err }, "a password reset was not mailed"));
}

async function mailLink(email: string): Promise<void> {
  const user = await db().User.first({ email });
  if (!user) return;
  // The request's Host header must not choose where this link leads.
  const link = await createLink(user.id, publicUrl(), true);
  await sendMail({
    to: email,
    subject: "Reset your Planroom password",
    text: [
      `Choose a new password within ${LIFETIMES.passwordReset / HOUR} hours:`,
      link,
      "If you did not ask for this, ignore it. Your password stays as it is.",
    ].join("\n\n"),
  });
}

async function createLink(userId: string, origin: string, mailed: boolean): Promise<string> {
  const secret = newSecret();
  const expiresAt = fromNow(LIFETIMES.passwordReset);
  await db().PasswordReset.create({ secretHash: hashSecret(secret), userId, mailed, expiresAt });
  return `${origin}/reset#${secret}`;
}

/** Signs the user out everywhere, and returns their address to sign in with. */
export async function resetPassword(secret: string, password: string): Promise<string> {
  const where = { secretHash: hashSecret(secret) };
  const gone = new Problem("gone", "This reset link has expired or was used. Ask for a new one.");
  const reset = await db().PasswordReset.include("user").where(unexpired).first(where);
  if (!reset) throw gone;
  const { user } = reset;
  const passwordHash = await hashPassword(password);

  await transaction(async (tx) => {
    if (!(await tx.PasswordReset.where(where).where(unexpired).deleteAndCount())) throw gone;
    await setPassword(tx, user.id, passwordHash);
    if (!reset.mailed || user.emailVerified) return;
    // Until now anyone could have typed this address, and connected a provider of their own to it.
    await tx.User.where({ id: user.id }).updateAndCount({ emailVerified: true });
    await tx.Identity.where({ userId: user.id }).deleteAndCount();
  });
  await endSignIns({ userId: user.id });
  await forgetAttempts("password", user.email);
  return user.email;
}
