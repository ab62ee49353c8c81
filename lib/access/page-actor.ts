import { headers } from "next/headers";
import { redirect } from "next/navigation";
import { cache } from "react";
import type { Actor, UserActor } from "./actor";
import { authenticate } from "./authenticate";

const actorFor = cache(async (reviewId: string | undefined) =>
  authenticate(new Headers(await headers()), reviewId),
);

/** Who asks for the page being rendered. It is looked up once a request. */
export function currentActor(reviewId?: string): Promise<Actor | null> {
  return actorFor(reviewId);
}

/** A user, or a guest of `reviewId`. Anyone else signs in and comes back to `returnTo`. */
export async function requireActor(returnTo: string, reviewId?: string): Promise<Actor> {
  const actor = await currentActor(reviewId);
  if (!actor || (actor.kind === "guest" && actor.reviewId !== reviewId)) toLogin(returnTo);
  return actor;
}

export async function requireUser(returnTo: string): Promise<UserActor> {
  const actor = await currentActor();
  return actor?.kind === "user" ? actor : toLogin(returnTo);
}

function toLogin(returnTo: string): never {
  redirect(returnTo === "/" ? "/login" : `/login?${new URLSearchParams({ next: returnTo })}`);
}
