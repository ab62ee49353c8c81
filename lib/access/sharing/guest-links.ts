import { publish } from "@/lib/db/bus";
import { db } from "@/lib/db/client";
import type { GuestLink } from "@/lib/db/generated/client";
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
  await db().guestLink.create({
    data: { id, secretHash: hashSecret(secret), reviewId, canComment, createdById, expiresAt },
  });
  return { id, path: `/guest#${secret}`, expiresAt };
}

export async function listGuestLinks(
  actor: Actor,
  reviewId: string,
): Promise<(GuestLink & { guests: { name: string }[] })[]> {
  await authorizeReview(actor, "manage-access", reviewId);
  return db().guestLink.findMany({
    where: { reviewId, ...unexpired() },
    include: { guests: { select: { name: true } } },
    orderBy: { createdAt: "desc" },
  });
}

export async function revokeGuestLink(actor: Actor, reviewId: string, id: string): Promise<void> {
  await authorizeReview(actor, "manage-access", reviewId);
  const { count } = await db().guestLink.deleteMany({ where: { id, reviewId } });
  if (!count) throw new Problem("not-found", "This review has no such guest link.");
  publish("access", id);
}
