import { db } from "@/lib/db/client";
import type { Role } from "@/lib/db/rows";
import { Problem } from "@/lib/model/problem";
import { settleRounds } from "@/lib/reviews/decisions/settle-rounds";
import type { Actor } from "../actor";
import { authorizeWorkspace } from "../policy";

export interface WorkspaceSettings {
  name: string;
  requiredApprovals: number;
  labels: string[];
  domains: string[];
}

export async function readWorkspace(
  actor: Actor,
): Promise<WorkspaceSettings & { id: string; role: Role }> {
  const { workspaceId, role } = await authorizeWorkspace(actor, "view");
  const workspace = await db()
    .Workspace.select("id", "name", "requiredApprovals", "labels", "domains")
    .firstOrThrow({ id: workspaceId });
  return { ...workspace, labels: [...workspace.labels], domains: [...workspace.domains], role };
}

export async function updateWorkspace(
  actor: Actor,
  data: Partial<WorkspaceSettings>,
): Promise<void> {
  const { workspaceId, userId } = await authorizeWorkspace(actor, "manage");
  const before = await db().Workspace.firstOrThrow({ id: workspaceId });
  const added = data.domains?.filter((domain) => !before.domains.includes(domain)) ?? [];
  if (added.length > 0) await requireOwnDomains(userId, added);
  await db().Workspace.where({ id: workspaceId }).updateAndCount(data);

  if ((data.requiredApprovals ?? before.requiredApprovals) === before.requiredApprovals) return;
  const open = await db()
    .Review.where({ workspaceId, status: "open", archivedAt: null, deletedAt: null })
    .select("id")
    .all();
  await settleRounds(
    actor,
    open.map(({ id }) => id),
  );
}

/** Otherwise any admin could draw another company's people into their workspace. */
async function requireOwnDomains(userId: string, domains: string[]): Promise<void> {
  const user = await db().User.firstOrThrow({ id: userId });
  const foreign = domains.find(
    (domain) => !user.operator && !(user.emailVerified && user.email.endsWith(`@${domain}`)),
  );
  if (foreign)
    throw new Problem(
      "forbidden",
      `To admit ${foreign}, your own address must be at it and verified: connect a sign-in provider in your profile.`,
    );
}
