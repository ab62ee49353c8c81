import { publish } from "@/lib/db/bus";
import { db } from "@/lib/db/client";
import type { GuestLink } from "@/lib/db/rows";
import { randomId } from "@/lib/model/id";
import { Problem } from "@/lib/model/problem";
import type { Actor, UserActor } from "../actor";
import { DAY, fromNow, unexpired } from "../lifetimes";
import { authorizeReview } from "../policy";
import { hashSecret, newSecret } from "../secrets";
import type { IssuedLink } from "../workspaces/invitations";

export async function createGuestLink(
  actor: Actor,
  { id: reviewId, canComment, days }: { id: string; canComment: boolean; days: number },
): Promise<IssuedLink> {
  await authorizeReview(actor, "manage-access", reviewId);
  const [id, secret, expiresAt] = [randomId(), newSecret(), fromNow(days * DAY)];
  const createdById = (actor as UserActor).userId;
  await db().GuestLink.create({
    id,
    secretHash: hashSecret(secret),
    reviewId,
    canComment,
    createdById,
    expiresAt,
  });
  return { id, path: `/guest#${secret}`, expiresAt };
}

export async function listGuestLinks(
  actor: Actor,
  reviewId: string,
): Promise<(GuestLink & { guests: { name: string }[] })[]> {
  await authorizeReview(actor, "manage-access", reviewId);
  return db()
    .GuestLink.where({ reviewId })
    .where(unexpired)
    .include("guests", (guests) => guests.select("name"))
    .orderBy(({ createdAt }) => createdAt.desc())
    .all();
}

export async function revokeGuestLink(actor: Actor, reviewId: string, id: string): Promise<void> {
  await authorizeReview(actor, "manage-access", reviewId);
  const revoked = await db().GuestLink.where({ id, reviewId }).deleteAndCount();
  if (!revoked) throw new Problem("not-found", "This review has no such guest link.");
  publish("access", id);
}
