import type { Actor } from "@/lib/access/actor";
import { authorizeWorkspace } from "@/lib/access/policy";
import { db } from "@/lib/db/client";
import type { Review } from "@/lib/db/rows";
import { config } from "@/lib/runtime/config";
import { offload } from "@/lib/runtime/offload";
import { SharedText, type Text } from "@/lib/runtime/shared-text";
import { createReview, type NewReview } from "../create-review";
import { sponsorOf, writeImport } from "./write-import";

export interface NewImport extends Pick<NewReview, "title" | "project" | "branch"> {
  /** A link as it was pasted, or a payload file's JSON. */
  shareUrl: Text;
}

/** Makes a new review from a share link. */
export async function importLink(actor: Actor, { shareUrl, ...given }: NewImport): Promise<Review> {
  // Before a short link makes the server ask another host.
  await authorizeWorkspace(actor, "create-review");
  const link = await offload("openLink", shareUrl, config().PLANROOM_PASTE_HOSTS);
  const { title = link.title, project, branch } = given;
  const content = new SharedText(link.utf8);
  const review = await createReview(actor, { content, title, project, branch });
  try {
    const importing = { version: 1, sponsor: sponsorOf(actor), known: new Map() };
    await writeImport(actor, review.id, link.portions, importing);
  } catch (error) {
    // A review without its notes would pass for a finished import.
    await db().Review.where({ id: review.id }).deleteAndCount();
    throw error;
  }
  return review;
}
