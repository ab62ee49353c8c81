/** The first account: from `PLANROOM_INIT_*`, or through a link that works until there is one. */
import { db, transaction } from "@/lib/db/client";
import { count } from "@/lib/db/query";
import { secret } from "@/lib/db/settings";
import { Problem } from "@/lib/model/problem";
import { publicUrl } from "@/lib/runtime/address";
import { config } from "@/lib/runtime/config";
import { hashPassword } from "./accounts/passwords";
import { createUser, foundWorkspace } from "./accounts/users";
import type { NewAccount } from "./fields";
import { hashSecret } from "./secrets";
import { mintToken } from "./tokens";

export async function bootstrap(): Promise<{ setupUrl?: string }> {
  if (await isSetUp()) return {};
  const {
    PLANROOM_INIT_EMAIL,
    PLANROOM_INIT_PASSWORD: password,
    PLANROOM_INIT_TOKEN: token,
  } = config();
  if (!PLANROOM_INIT_EMAIL || !password)
    return { setupUrl: `${publicUrl()}/setup#${await secret("setup")}` };
  const email = PLANROOM_INIT_EMAIL.toLowerCase();
  await createOperator({ name: email.slice(0, email.indexOf("@")), email, password, token });
  return {};
}

export async function isSetUp(): Promise<boolean> {
  return (await db().User.select("id").first()) !== null;
}

export async function setUp(input: NewAccount & { secret: string }): Promise<void> {
  if (hashSecret(input.secret) !== hashSecret(await secret("setup")))
    throw new Problem(
      "forbidden",
      "This is not the set-up link. Copy all of it from the server's output.",
    );
  const { name, email, password } = input;
  if (!(await createOperator({ name, email, password })))
    throw new Problem("gone", "This server is set up already. Sign in instead.");
}

/** False if someone, or another process, got there first. */
async function createOperator(account: NewAccount & { token?: string }): Promise<boolean> {
  const { name, email, password, token } = account;
  const passwordHash = await hashPassword(password);
  return transaction(async (tx) => {
    await tx.execute`LOCK TABLE "User" IN EXCLUSIVE MODE`;
    if (await count(tx.User)) return false;
    const user = await createUser(tx, {
      name,
      email,
      passwordHash,
      operator: true,
      emailVerified: true,
    });
    const workspaceId = await foundWorkspace(tx, user);
    const holder = { workspaceId, userId: user.id };
    if (token)
      await mintToken(tx, { ...holder, name: "PLANROOM_INIT_TOKEN", kind: "personal" }, token);
    return true;
  });
}
