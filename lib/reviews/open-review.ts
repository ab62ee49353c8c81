import { type Actor, identityOf } from "@/lib/access/actor";
import { authorizeReview } from "@/lib/access/policy";
import { db } from "@/lib/db/client";
import type { Review } from "@/lib/db/rows";
import type { RenderedPlan } from "@/lib/markdown/render";
import type { RoomTicket } from "@/lib/sync/client/types";
import { issueTicket, pageSnapshot } from "@/lib/sync/ticket";
import { listingOf } from "./code/listing";
import { comparisonOf } from "./compare-versions";
import { stateFor } from "./read-state";
import type { ReviewState } from "./review-state";
import { chooseVersion, renderedVersion, versionText } from "./version-text";

export type ReviewDocument =
  | ({ kind: "plan" } & Pick<RenderedPlan, "html" | "outline">)
  | { kind: "code" }
  | { kind: "erased" };

export interface OpenedReview {
  state: ReviewState;
  /** The version that `document` shows. */
  version: number;
  ticket: RoomTicket;
  snapshot: string | undefined;
  /** Null on a first visit, and for a guest. */
  lastSeenVersion: number | null;
  document: ReviewDocument;
}

/** All that the review's page needs. With `since`, a plan shows its changes from that version. */
export async function openReview(
  actor: Actor,
  id: string,
  wanted: { version?: number; since?: number } = {},
): Promise<OpenedReview> {
  const access = await authorizeReview(actor, "connect", id);
  const version = chooseVersion(access.review, wanted.version);
  const [state, ticket, snapshot, lastSeenVersion, document] = await Promise.all([
    stateFor(actor, access),
    issueTicket(id, identityOf(actor)),
    pageSnapshot(id),
    lastSeen(actor, id),
    documentOf(access.review, version, wanted.since),
  ]);
  return { state, version, ticket, snapshot, lastSeenVersion, document };
}

async function lastSeen(actor: Actor, reviewId: string): Promise<number | null> {
  if (actor.kind !== "user") return null;
  const visit = await db().Visit.first({ reviewId, userId: actor.userId });
  return visit?.version ?? null;
}

async function documentOf(
  review: Review,
  version: number,
  since?: number,
): Promise<ReviewDocument> {
  const { erased } = await versionText(review, version);
  if (erased || (since && (await versionText(review, since)).erased)) return { kind: "erased" };
  if (review.kind === "code") {
    // Parsed while the page's scripts load. The page's own request reports any failure.
    listingOf(review, version, since).catch(() => {});
    return { kind: "code" };
  }

  const { html, outline } = await (since
    ? comparisonOf(review, since, version)
    : renderedVersion(review, version));
  return { kind: "plan", html, outline };
}
