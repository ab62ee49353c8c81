import type { Db, Tx } from "@/lib/db/client";
import type { User } from "@/lib/db/rows";
import { randomId } from "@/lib/model/id";
import { Problem } from "@/lib/model/problem";

export async function createUser(
  tx: Tx,
  fields: Pick<User, "name" | "email"> &
    Partial<Pick<User, "passwordHash" | "operator" | "emailVerified">>,
): Promise<User> {
  const data = { id: randomId(), ...fields };
  const [user] = await tx.User.createAll([data], { onConflict: "skip" });
  if (user) return user;
  throw new Problem("conflict", "That address cannot be used. If it is yours, sign in instead.");
}

/** A reset link that was made before no longer works. */
export async function setPassword(tx: Tx, userId: string, passwordHash: string): Promise<void> {
  await tx.User.where({ id: userId }).updateAndCount({ passwordHash });
  await tx.PasswordReset.where({ userId }).deleteAndCount();
}

/** Gives a user a workspace of their own, and returns its id. */
export async function foundWorkspace(
  tx: Db,
  user: Pick<User, "id" | "name">,
  name?: string,
): Promise<string> {
  const id = randomId();
  await tx.Workspace.create({
    id,
    name: name ?? `${user.name}'s workspace`,
    memberships: (memberships) => memberships.create({ userId: user.id, role: "admin" }),
  });
  return id;
}
