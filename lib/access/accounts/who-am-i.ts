import { db } from "@/lib/db/client";
import type { Role } from "@/lib/db/rows";
import { type Actor, identityOf } from "../actor";

export interface Caller {
  id: string;
  kind: Actor["kind"];
  name: string;
  workspace: { id: string; name: string; role: Role } | null;
}

export async function whoAmI(actor: Actor): Promise<Caller> {
  const caller = { id: identityOf(actor).id, kind: actor.kind, name: actor.name };
  if (actor.kind === "guest" || !actor.workspaceId) return { ...caller, workspace: null };
  const { workspaceId, userId } = actor;
  const membership = await db()
    .Membership.select("role")
    .include("workspace", (workspace) => workspace.select("id", "name"))
    .first({ workspaceId, userId });
  return {
    ...caller,
    workspace: membership && { ...membership.workspace!, role: membership.role },
  };
}
