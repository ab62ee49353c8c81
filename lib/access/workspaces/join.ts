import { db, transaction } from "@/lib/db/client";
import { count } from "@/lib/db/query";
import type { Role } from "@/lib/db/rows";
import { checkPassword } from "../accounts/check-password";
import { hashPassword } from "../accounts/passwords";
import { createUser } from "../accounts/users";
import type { Actor } from "../actor";
import type { NewAccount } from "../fields";
import { authorizeAccount } from "../policy";
import { findInvitation, redeemInvitation } from "./invitations";

export async function previewInvitation(
  secret: string,
): Promise<{ workspace: string; role: Role }> {
  const { workspace, role } = await findInvitation(db(), secret);
  return { workspace: workspace.name, role };
}

/** Makes an account, or brings the one that has this address and password. */
export async function joinWithPassword(
  { secret, name, email, password }: NewAccount & { secret: string },
  address: string,
): Promise<void> {
  await findInvitation(db(), secret);
  const taken = await count(db().User.where({ email }));
  const existing = taken ? await checkPassword({ email, password }, address) : null;
  const passwordHash = await hashPassword(password);
  await transaction(async (tx) => {
    const user = existing ?? (await createUser(tx, { name, email, passwordHash }));
    await redeemInvitation(tx, secret, user.id);
  });
}

/** Returns the workspace's id. */
export async function acceptInvitation(actor: Actor, secret: string): Promise<string> {
  const { userId } = authorizeAccount(actor);
  return transaction((tx) => redeemInvitation(tx, secret, userId));
}
