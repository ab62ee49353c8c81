import { publish } from "@/lib/db/bus";
import { db, transaction, type Tx } from "@/lib/db/client";
import { count } from "@/lib/db/query";
import type { Role } from "@/lib/db/rows";
import { Problem } from "@/lib/model/problem";
import { settleRounds } from "@/lib/reviews/decisions/settle-rounds";
import type { Actor } from "../actor";
import type { Person } from "../audience";
import { authorizeWorkspace } from "../policy";
import { dropReviewers } from "../sharing/drop-reviewers";

export async function listMembers(actor: Actor): Promise<Person[]> {
  const { workspaceId } = await authorizeWorkspace(actor, "view");
  const memberships = await db()
    .Membership.where({ workspaceId })
    .select("role")
    .include("user", (user) => user.select("id", "name", "email"))
    .orderBy(({ user }) => user.name.asc())
    .all();
  return memberships.map(({ user, role }) => ({ ...user!, role }));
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
  const { links = [], reviews = [] } = await transaction(async (tx) => {
    // Two admins who step down at once must not both see the other still there.
    await tx.Workspace.where({ id: workspaceId }).select("id").forNoKeyUpdate().first();
    const changed = role
      ? await tx.Membership.where(member).updateAndCount({ role })
      : await tx.Membership.where(member).deleteAndCount();
    if (!changed) throw new Problem("not-found", "That person is not in this workspace.");
    if (!(await count(tx.Membership.where({ workspaceId, role: "admin" }))))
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
  await tx.Invitation.where({ workspaceId, createdById: userId }).deleteAndCount();
  if (role === "member") return {};
  if (!role)
    await tx.ReviewGrant.where({ userId })
      .where(({ review }) => review.some({ workspaceId }))
      .deleteAndCount();
  const links = await tx.GuestLink.where({ createdById: userId })
    .where(({ review }) => review.some({ workspaceId }))
    .select("id")
    .deleteAll();
  await tx.DefaultReviewer.where({ workspaceId, userId }).deleteAndCount();
  return {
    links: links.map(({ id }) => id),
    reviews: await dropReviewers(tx, { workspaceId }, userId),
  };
}
