import { publish } from "@/lib/db/bus";
import { db, type Tx } from "@/lib/db/client";
import type { Role } from "@/lib/db/generated/client";
import { Problem } from "@/lib/model/problem";
import { settleRounds } from "@/lib/reviews/decisions/settle-rounds";
import type { Actor } from "../actor";
import type { Person } from "../audience";
import { authorizeWorkspace } from "../policy";
import { dropReviewers } from "../sharing/drop-reviewers";

export async function listMembers(actor: Actor): Promise<Person[]> {
  const { workspaceId } = await authorizeWorkspace(actor, "view");
  const memberships = await db().membership.findMany({
    where: { workspaceId },
    select: { role: true, user: { select: { id: true, name: true, email: true } } },
    orderBy: { user: { name: "asc" } },
  });
  return memberships.map(({ user, role }) => ({ ...user, role }));
}

export async function changeRole(actor: Actor, userId: string, role: Role): Promise<void> {
  const { workspaceId } = await authorizeWorkspace(actor, "manage");
  await setMembership(actor, workspaceId, userId, role);
}

/** Anyone may remove themselves. Their notes and reviews stay. */
export async function removeMember(actor: Actor, userId: string): Promise<void> {
  const leaving = actor.kind === "user" && actor.userId === userId;
  const { workspaceId } = await authorizeWorkspace(actor, leaving ? "leave" : "manage");
  await setMembership(actor, workspaceId, userId, null);
}

async function setMembership(
  actor: Actor,
  workspaceId: string,
  userId: string,
  role: Role | null,
): Promise<void> {
  const member = { workspaceId, userId };
  const { links = [], reviews = [] } = await db().$transaction(async (tx) => {
    // Two admins who step down at once must not both see the other still there.
    await tx.$executeRaw`SELECT FROM "Workspace" WHERE id = ${workspaceId} FOR NO KEY UPDATE`;
    const { count } = role
      ? await tx.membership.updateMany({ where: member, data: { role } })
      : await tx.membership.deleteMany({ where: member });
    if (!count) throw new Problem("not-found", "That person is not in this workspace.");
    if (!(await tx.membership.count({ where: { workspaceId, role: "admin" } })))
      throw new Problem("conflict", "A workspace needs an admin. Make someone else one first.");
    return withdraw(tx, member, role);
  });
  for (const id of [userId, ...links]) publish("access", id);
  await settleRounds(actor, reviews);
}

/**
 * Takes back what the new role could not have: above all the links that would let them back in.
 * Returns the ids of the revoked guest links, and of the reviews in which they had a say.
 */
async function withdraw(
  tx: Tx,
  { workspaceId, userId }: { workspaceId: string; userId: string },
  role: Role | null,
): Promise<{ links?: string[]; reviews?: string[] }> {
  if (role === "admin") return {};
  const review = { workspaceId };
  await tx.invitation.deleteMany({ where: { workspaceId, createdById: userId } });
  if (role === "member") return {};
  if (!role) await tx.reviewGrant.deleteMany({ where: { review, userId } });
  const theirs = { where: { review, createdById: userId } };
  const links = (await tx.guestLink.findMany(theirs)).map(({ id }) => id);
  await tx.guestLink.deleteMany(theirs);
  await tx.defaultReviewer.deleteMany({ where: { workspaceId, userId } });
  return { links, reviews: await dropReviewers(tx, review, userId) };
}
