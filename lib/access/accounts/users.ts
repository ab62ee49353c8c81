import type { Tx } from "@/lib/db/client";
import type { Prisma, User } from "@/lib/db/generated/client";
import { randomId } from "@/lib/model/id";
import { Problem } from "@/lib/model/problem";

export async function createUser(
  tx: Tx,
  fields: Omit<Prisma.UserCreateManyInput, "id">,
): Promise<User> {
  const data = { id: randomId(), ...fields };
  const [user] = await tx.user.createManyAndReturn({ data, skipDuplicates: true });
  if (user) return user;
  throw new Problem("conflict", "That address cannot be used. If it is yours, sign in instead.");
}

/** Gives a user a workspace of their own, and returns its id. */
export async function foundWorkspace(
  tx: Tx,
  user: Pick<User, "id" | "name">,
  name?: string,
): Promise<string> {
  const id = randomId();
  await tx.workspace.create({
    data: {
      id,
      name: name ?? `${user.name}'s workspace`,
      memberships: { create: { userId: user.id, role: "admin" } },
    },
  });
  return id;
}
