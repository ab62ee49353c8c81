import { db, transaction } from "@/lib/db/client";
import { randomId } from "@/lib/model/id";
import { Problem } from "@/lib/model/problem";
import { isSignUpOpen } from "../accounts/sign-up";
import { foundWorkspace } from "../accounts/users";
import type { Actor } from "../actor";
import { authorizeAccount, authorizeOperator } from "../policy";
import { roleIn } from "../standing";
import { issueInvitation, type IssuedLink } from "./invitations";

/** A workspace's admin can bring anyone onto the server, so closed sign-up closes this too. */
export async function createWorkspace(actor: Actor, name: string): Promise<string> {
  const { userId } = (await isSignUpOpen()) ? authorizeAccount(actor) : authorizeOperator(actor);
  return foundWorkspace(db(), { id: userId, name: actor.name }, name);
}

/** The operator does not join it. Whoever opens the returned link becomes its admin. */
export async function createWorkspaceForOthers(actor: Actor, name: string): Promise<IssuedLink> {
  const { userId: createdById } = authorizeOperator(actor);
  return transaction(async (tx) => {
    const { id: workspaceId } = await tx.Workspace.create({ id: randomId(), name });
    const terms = { role: "admin", reusable: false, days: 30 } as const;
    return issueInvitation(tx, { ...terms, workspaceId, createdById });
  });
}

export async function switchWorkspace(actor: Actor, workspaceId: string): Promise<void> {
  const { userId, credential } = authorizeAccount(actor);
  if (!(await roleIn(workspaceId, userId)))
    throw new Problem("not-found", "You are in no such workspace.");
  await db().SignIn.where({ id: credential.id }).updateAndCount({ workspaceId });
}
