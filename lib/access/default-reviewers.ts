import sql from "sql-template-tag";
import { db, transaction } from "@/lib/db/client";
import { query } from "@/lib/db/query";
import { Problem } from "@/lib/model/problem";
import type { Actor } from "./actor";
import { authorizeWorkspace, visibleReviewsSql } from "./policy";

/** The ids of those whom a new review of this project asks, apart from its owner. */
export async function defaultReviewers(review: {
  workspaceId: string;
  ownerId: string;
  project?: string | null;
}): Promise<string[]> {
  const { workspaceId, ownerId, project } = review;
  if (!project) return [];
  const rows = await db()
    .DefaultReviewer.where({ workspaceId, project })
    .where(({ userId }) => userId.neq(ownerId))
    .all();
  return rows.map((row) => row.userId);
}

/** Every project that has default reviewers, or a review that the actor can see. */
export async function listProjects(
  actor: Actor,
): Promise<{ project: string; userIds: string[] }[]> {
  const { workspaceId } = await authorizeWorkspace(actor, "view");
  const rows = await db().DefaultReviewer.where({ workspaceId }).all();
  const reviewed = await query<{ project: string | null }>(sql`
    SELECT DISTINCT project FROM "Review" r WHERE ${visibleReviewsSql(actor)}`);
  const projects = new Set([...rows, ...reviewed].flatMap(({ project }) => project ?? []));
  return [...projects].sort().map((project) => ({
    project,
    userIds: rows.filter((row) => row.project === project).map((row) => row.userId),
  }));
}

export async function setDefaultReviewers(
  actor: Actor,
  { project, userIds }: { project: string; userIds: string[] },
): Promise<void> {
  const { workspaceId } = await authorizeWorkspace(actor, "manage");
  const able = await db()
    .Membership.where({ workspaceId })
    .where(({ userId }) => userId.in(userIds))
    .where(({ role }) => role.neq("viewer"))
    .all();
  if (able.length < new Set(userIds).size)
    throw new Problem("invalid", "Only the workspace's admins and members can be reviewers.");
  await transaction(async (tx) => {
    await tx.DefaultReviewer.where({ workspaceId, project }).deleteAndCount();
    await tx.DefaultReviewer.createAndCount(
      able.map(({ userId }) => ({ workspaceId, project, userId })),
      { onConflict: "skip" },
    );
  });
}
