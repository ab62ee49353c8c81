/** Coming in through a guest link. A cookie names the browser, and so the guest on their return. */
import { publish } from "@/lib/db/bus";
import { db } from "@/lib/db/client";
import type { GuestLink, Review } from "@/lib/db/rows";
import { randomId } from "@/lib/model/id";
import { Problem } from "@/lib/model/problem";
import type { Actor } from "../actor";
import { countAttempt } from "../attempts";
import { unexpired } from "../lifetimes";
import { canSee } from "../policy";
import { hashSecret, newSecret } from "../secrets";

export interface GuestWelcome {
  reviewId: string;
  title: string;
  canComment: boolean;
  /** The name that this browser gave before. */
  knownAs: string | null;
  /** They are signed in and see the review anyway. */
  member: boolean;
}

export async function previewGuestLink(
  secret: string,
  actor: Actor | null,
  browser: string | undefined,
): Promise<GuestWelcome> {
  const { reviewId, canComment, review } = await findLink(secret);
  const guest = browser
    ? await db().Guest.first({ reviewId, browserHash: hashSecret(browser) })
    : null;
  const member = actor?.kind === "user" && (await canSee(actor, reviewId));
  return { reviewId, title: review.title, canComment, knownAs: guest?.name ?? null, member };
}

/** Returns the value for the guest cookie. */
export async function enterAsGuest(
  { secret, name }: { secret: string; name: string },
  from: { browser: string | undefined; address: string },
): Promise<{ reviewId: string; browser: string }> {
  const { id: linkId, reviewId } = await findLink(secret);
  // A value that we never issued could be one that someone else chose and knows.
  const known = from.browser
    ? await db()
        .Guest.where({ browserHash: hashSecret(from.browser) })
        .all()
    : [];
  const browser = from.browser && known.length > 0 ? from.browser : newSecret();
  const returning = known.find((guest) => guest.reviewId === reviewId);
  if (!returning) await countAttempt("new-guest", { address: from.address });

  const identity = { browserHash: hashSecret(browser), reviewId };
  await db().Guest.upsert({
    conflictOn: ["browserHash", "reviewId"],
    create: { id: randomId(), ...identity, linkId, name },
    update: { linkId, name },
  });
  if (returning?.linkId && returning.linkId !== linkId) publish("access", returning.linkId);
  return { reviewId, browser };
}

async function findLink(secret: string): Promise<GuestLink & { review: Review }> {
  const link = await db()
    .GuestLink.include("review")
    .where(unexpired)
    .first({ secretHash: hashSecret(secret) });
  if (link && !link.review.deletedAt) return link;
  throw new Problem(
    "gone",
    "This guest link was revoked or has expired, or it is cut short. Ask for a new one.",
  );
}
