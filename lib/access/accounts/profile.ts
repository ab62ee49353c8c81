import { db, transaction } from "@/lib/db/client";
import type { Role } from "@/lib/db/rows";
import { Problem } from "@/lib/model/problem";
import type { Actor } from "../actor";
import { authorizeAccount } from "../policy";
import { checkPassword } from "./check-password";
import { hashPassword } from "./passwords";
import { endSignIns } from "./sign-ins";
import { setPassword } from "./users";

export interface Profile {
  id: string;
  name: string;
  email: string;
  operator: boolean;
  emailNotifications: boolean;
  hasPassword: boolean;
  /** The ids of the sign-in providers that are connected. */
  providers: string[];
  workspaces: { id: string; name: string; role: Role; current: boolean }[];
}

export async function readProfile(actor: Actor): Promise<Profile> {
  const { userId, workspaceId } = authorizeAccount(actor);
  const user = await db()
    .User.include("identities")
    .include("memberships", (memberships) =>
      memberships.include("workspace").orderBy(({ workspace }) => workspace.name.asc()),
    )
    .firstOrThrow({ id: userId });
  const { id, name, email, operator, emailNotifications } = user;
  return {
    id,
    name,
    email,
    operator,
    emailNotifications,
    hasPassword: user.passwordHash !== null,
    providers: user.identities.map(({ provider }) => provider),
    workspaces: user.memberships.map(({ role, workspace }) => ({
      id: workspace.id,
      name: workspace.name,
      role,
      current: workspace.id === workspaceId,
    })),
  };
}

export async function updateProfile(
  actor: Actor,
  data: { name?: string; emailNotifications?: boolean },
): Promise<void> {
  await db()
    .User.where({ id: authorizeAccount(actor).userId })
    .updateAndCount(data);
}

/** Signs out every other device. Someone who came through a provider has no current password. */
export async function changePassword(
  actor: Actor,
  input: { currentPassword?: string; password: string },
  address: string,
): Promise<void> {
  const { userId, credential } = authorizeAccount(actor);
  const { email, passwordHash } = await db().User.firstOrThrow({ id: userId });
  const password = input.currentPassword ?? "";
  if (passwordHash && !(await checkPassword({ email, password }, address)))
    throw new Problem("invalid", "The current password is wrong.");
  const newHash = await hashPassword(input.password);
  await transaction((tx) => setPassword(tx, userId, newHash));
  await endSignIns({ userId }, { except: credential.id });
}
