import { publish } from "@/lib/db/bus";
import { db, type Db } from "@/lib/db/client";
import type { Token, TokenKind } from "@/lib/db/rows";
import { randomId } from "@/lib/model/id";
import { Problem } from "@/lib/model/problem";
import type { Actor } from "./actor";
import { authorizeWorkspace } from "./policy";
import { hashSecret, newSecret } from "./secrets";

/** Only the hash is kept. The prefix lets a secret scanner recognise a leaked token. */
export async function mintToken(
  tx: Db,
  fields: Pick<Token, "workspaceId" | "userId" | "name" | "kind">,
  token = `planroom_${newSecret()}`,
): Promise<{ id: string; token: string }> {
  const id = randomId();
  await tx.Token.create({ id, secretHash: hashSecret(token), ...fields });
  return { id, token };
}

export async function createToken(
  actor: Actor,
  { name, kind }: { name: string; kind: TokenKind },
): Promise<{ id: string; token: string }> {
  const { workspaceId, userId } = await authorizeWorkspace(actor, "keep-tokens");
  return mintToken(db(), { workspaceId, userId, name, kind });
}

export async function listTokens(actor: Actor): Promise<Token[]> {
  const { workspaceId, userId } = await authorizeWorkspace(actor, "keep-tokens");
  return db()
    .Token.where({ workspaceId, userId })
    .orderBy(({ createdAt }) => createdAt.desc())
    .all();
}

export async function revokeToken(actor: Actor, id: string): Promise<void> {
  const { workspaceId, userId } = await authorizeWorkspace(actor, "keep-tokens");
  const revoked = await db().Token.where({ id, workspaceId, userId }).deleteAndCount();
  if (!revoked) throw new Problem("not-found", "You have no such token in this workspace.");
  publish("access", id);
}
