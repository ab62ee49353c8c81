import { db, type Tx } from "@/lib/db/client";
import type { Invitation, Role } from "@/lib/db/generated/client";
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
  tx: Tx,
  { days, ...fields }: Terms & { workspaceId: string; createdById: string },
): Promise<IssuedLink> {
  const [id, secret, expiresAt] = [randomId(), newSecret(), fromNow(days * DAY)];
  await tx.invitation.create({
    data: { id, secretHash: hashSecret(secret), expiresAt, ...fields },
  });
  return { id, path: `/join#${secret}`, expiresAt };
}

export async function createInvitation(actor: Actor, terms: Terms): Promise<IssuedLink> {
  const { workspaceId, userId } = await authorizeWorkspace(actor, "invite");
  return issueInvitation(db(), { ...terms, workspaceId, createdById: userId });
}

export async function listInvitations(actor: Actor): Promise<Invitation[]> {
  const { workspaceId } = await authorizeWorkspace(actor, "invite");
  return db().invitation.findMany({
    where: { workspaceId, ...unexpired() },
    orderBy: { createdAt: "desc" },
  });
}

export async function revokeInvitation(actor: Actor, id: string): Promise<void> {
  const { workspaceId } = await authorizeWorkspace(actor, "invite");
  const { count } = await db().invitation.deleteMany({ where: { id, workspaceId } });
  if (!count) throw new Problem("not-found", "There is no such invitation. It may have been used.");
}

export async function findInvitation(
  tx: Tx,
  secret: string,
): Promise<Invitation & { workspace: { name: string } }> {
  const invitation = await tx.invitation.findUnique({
    where: { secretHash: hashSecret(secret), ...unexpired() },
    include: { workspace: { select: { name: true } } },
  });
  if (invitation) return invitation;
  throw spent();
}

/** Returns the workspace's id. Someone who is a member already keeps their role, and spends nothing. */
export async function redeemInvitation(tx: Tx, secret: string, userId: string): Promise<string> {
  const { id, workspaceId, role, reusable } = await findInvitation(tx, secret);
  if (await tx.membership.count({ where: { workspaceId, userId } })) return workspaceId;
  if (!reusable && !(await tx.invitation.deleteMany({ where: { id } })).count) throw spent();
  await tx.membership.createMany({ data: { workspaceId, userId, role }, skipDuplicates: true });
  return workspaceId;
}

function spent(): Problem {
  return new Problem(
    "gone",
    "This invitation was used, was revoked or has expired, or the link is cut short. Ask for a new one.",
  );
}
