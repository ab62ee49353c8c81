/** Accounts without an invitation, which only an operator can allow. */
import { db, transaction } from "@/lib/db/client";
import { count } from "@/lib/db/query";
import { Problem } from "@/lib/model/problem";
import type { Actor } from "../actor";
import { countAttempt } from "../attempts";
import type { NewAccount } from "../fields";
import { authorizeOperator } from "../policy";
import { hashPassword } from "./passwords";
import { createUser, foundWorkspace } from "./users";

const SETTING = { key: "sign-up", value: "open" };

export async function isSignUpOpen(): Promise<boolean> {
  return (await count(db().Setting.where(SETTING))) > 0;
}

export async function setSignUpOpen(actor: Actor, open: boolean): Promise<void> {
  authorizeOperator(actor);
  if (open) await db().Setting.createAndCount([SETTING], { onConflict: "skip" });
  else await db().Setting.where(SETTING).deleteAndCount();
}

/** The newcomer gets a workspace of their own, and sees nobody else's. */
export async function signUp({ password, ...account }: NewAccount, address: string): Promise<void> {
  if (!(await isSignUpOpen()))
    throw new Problem("forbidden", "Sign-up is closed. Ask an admin for an invitation.");
  await countAttempt("sign-up", { address });
  const passwordHash = await hashPassword(password);
  await transaction(async (tx) =>
    foundWorkspace(tx, await createUser(tx, { ...account, passwordHash })),
  );
}
