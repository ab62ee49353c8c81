import { db, type Db, type Tx } from "@/lib/db/client";
import { count } from "@/lib/db/query";
import type { Invitation, Role, Workspace } from "@/lib/db/rows";
import { randomId } from "@/lib/model/id";
import { Problem } from "@/lib/model/problem";
import type { Actor } from "../actor";
import { DAY, fromNow, unexpired } from "../lifetimes";
import { authorizeWorkspace } from "../policy";
import { hashSecret, newSecret } from "../secrets";

interface Terms {
  role: Role;
  reusable: boolean;
  days: number;
}

export interface IssuedLink {
  id: string;
  /** The secret is in the fragment, which reaches no log and no referrer. */
  path: string;
  expiresAt: Date;
}

export async function issueInvitation(
  tx: Db,
  { days, ...fields }: Terms & { workspaceId: string; createdById: string },
): Promise<IssuedLink> {
  const [id, secret, expiresAt] = [randomId(), newSecret(), fromNow(days * DAY)];
  await tx.Invitation.create({ id, secretHash: hashSecret(secret), expiresAt, ...fields });
  return { id, path: `/join#${secret}`, expiresAt };
}

export async function createInvitation(actor: Actor, terms: Terms): Promise<IssuedLink> {
  const { workspaceId, userId } = await authorizeWorkspace(actor, "invite");
  return issueInvitation(db(), { ...terms, workspaceId, createdById: userId });
}

export async function listInvitations(actor: Actor): Promise<Invitation[]> {
  const { workspaceId } = await authorizeWorkspace(actor, "invite");
  return db()
    .Invitation.where({ workspaceId })
    .where(unexpired)
    .orderBy(({ createdAt }) => createdAt.desc())
    .all();
}

export async function revokeInvitation(actor: Actor, id: string): Promise<void> {
  const { workspaceId } = await authorizeWorkspace(actor, "invite");
  const revoked = await db().Invitation.where({ id, workspaceId }).deleteAndCount();
  if (!revoked)
    throw new Problem("not-found", "There is no such invitation. It may have been used.");
}

export async function findInvitation(
  tx: Db,
  secret: string,
): Promise<Invitation & { workspace: Workspace }> {
  const invitation = await tx.Invitation.include("workspace")
    .where(unexpired)
    .first({ secretHash: hashSecret(secret) });
  if (invitation) return invitation;
  throw spent();
}

/** Returns the workspace's id. Someone who is a member already keeps their role, and spends nothing. */
export async function redeemInvitation(tx: Tx, secret: string, userId: string): Promise<string> {
  const { id, workspaceId, role, reusable } = await findInvitation(tx, secret);
  if (await count(tx.Membership.where({ workspaceId, userId }))) return workspaceId;
  if (!reusable && !(await tx.Invitation.where({ id }).deleteAndCount())) throw spent();
  await tx.Membership.createAndCount([{ workspaceId, userId, role }], { onConflict: "skip" });
  return workspaceId;
}

function spent(): Problem {
  return new Problem(
    "gone",
    "This invitation was used, was revoked or has expired, or the link is cut short. Ask for a new one.",
  );
}
