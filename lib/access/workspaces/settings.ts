import { db } from "@/lib/db/client";
import type { Role, Workspace } from "@/lib/db/generated/client";
import { Problem } from "@/lib/model/problem";
import { settleRounds } from "@/lib/reviews/decisions/settle-rounds";
import type { Actor } from "../actor";
import { authorizeWorkspace } from "../policy";

export type WorkspaceSettings = Pick<
  Workspace,
  "name" | "requiredApprovals" | "labels" | "domains"
>;

export async function readWorkspace(
  actor: Actor,
): Promise<WorkspaceSettings & { id: string; role: Role }> {
  const { workspaceId, role } = await authorizeWorkspace(actor, "view");
  const workspace = await db().workspace.findUniqueOrThrow({
    where: { id: workspaceId },
    omit: { createdAt: true },
  });
  return { ...workspace, role };
}

export async function updateWorkspace(
  actor: Actor,
  data: Partial<WorkspaceSettings>,
): Promise<void> {
  const { workspaceId, userId } = await authorizeWorkspace(actor, "manage");
  const before = await db().workspace.findUniqueOrThrow({ where: { id: workspaceId } });
  const added = data.domains?.filter((domain) => !before.domains.includes(domain)) ?? [];
  if (added.length > 0) await requireOwnDomains(userId, added);
  await db().workspace.update({ where: { id: workspaceId }, data });

  if ((data.requiredApprovals ?? before.requiredApprovals) === before.requiredApprovals) return;
  const open = await db().review.findMany({
    where: { workspaceId, status: "open", archivedAt: null, deletedAt: null },
    select: { id: true },
  });
  await settleRounds(
    actor,
    open.map(({ id }) => id),
  );
}

/** Otherwise any admin could draw another company's people into their workspace. */
async function requireOwnDomains(userId: string, domains: string[]): Promise<void> {
  const user = await db().user.findUniqueOrThrow({ where: { id: userId } });
  const foreign = domains.find(
    (domain) => !user.operator && !(user.emailVerified && user.email.endsWith(`@${domain}`)),
  );
  if (foreign)
    throw new Problem(
      "forbidden",
      `To admit ${foreign}, your own address must be at it and verified: connect a sign-in provider in your profile.`,
    );
}
