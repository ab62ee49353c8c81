import { db } from "@/lib/db/client";
import { Problem } from "@/lib/model/problem";
import type { Actor } from "./actor";
import { authorizeWorkspace, visibleReviews } from "./policy";

/** The ids of those whom a new review of this project asks, apart from its owner. */
export async function defaultReviewers(review: {
  workspaceId: string;
  ownerId: string;
  project?: string | null;
}): Promise<string[]> {
  const { workspaceId, ownerId, project } = review;
  if (!project) return [];
  const rows = await db().defaultReviewer.findMany({
    where: { workspaceId, project, userId: { not: ownerId } },
  });
  return rows.map((row) => row.userId);
}

/** Every project that has default reviewers, or a review that the actor can see. */
export async function listProjects(
  actor: Actor,
): Promise<{ project: string; userIds: string[] }[]> {
  const { workspaceId } = await authorizeWorkspace(actor, "view");
  const rows = await db().defaultReviewer.findMany({ where: { workspaceId } });
  const reviewed = await db().review.groupBy({ by: "project", where: visibleReviews(actor) });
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
  const able = await db().membership.findMany({
    where: { workspaceId, userId: { in: userIds }, role: { not: "viewer" } },
  });
  if (able.length < new Set(userIds).size)
    throw new Problem("invalid", "Only the workspace's admins and members can be reviewers.");
  await db().$transaction([
    db().defaultReviewer.deleteMany({ where: { workspaceId, project } }),
    db().defaultReviewer.createMany({
      data: able.map(({ userId }) => ({ workspaceId, project, userId })),
      skipDuplicates: true,
    }),
  ]);
}
