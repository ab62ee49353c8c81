import { db } from "@/lib/db/client";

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
