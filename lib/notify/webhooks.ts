import type { Actor } from "@/lib/access/actor";
import { authorizeWorkspace } from "@/lib/access/policy";
import { db } from "@/lib/db/client";
import type { Webhook } from "@/lib/db/rows";
import { randomId } from "@/lib/model/id";
import { isProblem, Problem } from "@/lib/model/problem";
import { allowedAddresses } from "./outbound";

export async function listWebhooks(actor: Actor): Promise<Webhook[]> {
  const { workspaceId } = await authorizeWorkspace(actor, "manage");
  return db()
    .Webhook.where({ workspaceId })
    .orderBy(({ createdAt }) => createdAt.asc())
    .all();
}

export async function addWebhook(actor: Actor, url: string): Promise<Webhook> {
  const { workspaceId } = await authorizeWorkspace(actor, "manage");
  // A name that does not resolve just now is no reason to refuse: each delivery checks again.
  await allowedAddresses(new URL(url)).catch((error: unknown) => {
    if (isProblem(error)) throw error;
  });
  return db().Webhook.create({ id: randomId(), workspaceId, url });
}

export async function removeWebhook(actor: Actor, id: string): Promise<void> {
  const { workspaceId } = await authorizeWorkspace(actor, "manage");
  const removed = await db().Webhook.where({ id, workspaceId }).deleteAndCount();
  if (!removed) throw new Problem("not-found", "This workspace has no such webhook.");
}
