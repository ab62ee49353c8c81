import { type Actor, identityOf } from "@/lib/access/actor";
import { authorizeReview } from "@/lib/access/policy";
import { db } from "@/lib/db/client";
import type { Review } from "@/lib/db/rows";
import type { Anchor } from "@/lib/model/placement";
import { startingAnchor } from "@/lib/model/thread";
import { offload } from "@/lib/runtime/offload";
import { eraseQuotes } from "@/lib/sync/entries";
import { type Change, changeReview } from "../change-review";
import { toTitle, untitled } from "../create-review";
import type { Material } from "../decisions/material";
import { placeThreads } from "../placed-threads";
import { readDiscussion } from "../threads/read-threads";
import { updateThreadStates } from "../threads/thread-state";
import { renderedVersion, requireContent, versionText } from "../version-text";
import { scrub } from "./scrub";

/**
 * Erases a version's text and every quote of it. The notes themselves stay.
 * If it fails part of the way, running it again finishes the job.
 */
export async function eraseVersion(
  actor: Actor,
  { id, version }: { id: string; version: number },
): Promise<void> {
  const { review } = await authorizeReview(actor, "erase", id);
  if (!(await versionText(review, version)).erased) await pinThreads(actor, review, version);
  await changeReview(actor, "erase", id, (current) => blankVersion(current, version));
  await eraseQuotes(id, identityOf(actor), version);
  await scrub(actor, id, (material, round) => unquote(material, version, round.version));
}

/** Nothing can be carried from an erased text, so its threads are first placed in a later one. */
async function pinThreads(actor: Actor, review: Review, version: number): Promise<void> {
  const next = await db()
    .Version.where({ reviewId: review.id, erasedAt: null })
    .where(({ number }) => number.gt(version))
    .where(({ number }) => number.lte(review.version))
    .select("number")
    .orderBy(({ number }) => number.asc())
    .first();
  if (!next) return;
  const { threads } = await readDiscussion(actor, review.id);
  const affected = threads.filter(
    (one) => startingAnchor(one, review.version)?.version === version,
  );

  const pins = new Map<string, Anchor>();
  for (const { id, placement } of await placeThreads(review, affected, next.number)) {
    if (!placement || !("start" in placement || "filePath" in placement)) continue;
    const { state: _state, ...range } = placement;
    pins.set(id, { version: next.number, ...range });
  }
  await updateThreadStates(actor, review.id, [...pins.keys()], (state) => ({
    ...state,
    placed: pins.get(state.thread),
  }));
}

async function blankVersion(review: Review, version: number): Promise<Change[]> {
  if ((await versionText(review, version)).erased) return [];
  const reviewId = review.id;
  const change: Change = {
    data: { erasures: review.erasures + 1, title: await titleWithout(review, version) },
    async write(tx) {
      await tx.Version.where({ reviewId, number: version }).updateAndCount({
        content: "",
        files: null,
        erasedAt: new Date(),
      });
      await tx.WholeFile.where({ reviewId, version }).deleteAndCount();
    },
    events: [{ type: "version.erased", detail: { version } }],
  };
  return [change];
}

/** A title that was taken from the erased text goes with it. */
async function titleWithout(review: Review, version: number): Promise<string> {
  if ((await titleOf(review, version)) !== review.title) return review.title;
  const survives = version !== review.version && !(await versionText(review)).erased;
  return (survives && (await titleOf(review, review.version))) || untitled(review.kind);
}

async function titleOf(review: Review, version: number): Promise<string> {
  const { title } = await (review.kind === "plan"
    ? renderedVersion(review, version)
    : offload("describeText", await requireContent(review, version), review.kind));
  return toTitle(title);
}

function unquote(material: Material, erased: number, decided: number): Material | undefined {
  if (decided < erased) return undefined;
  const notes = material.notes.map((note) => ({
    ...note,
    originalText: note.madeOn === erased ? "" : (note.originalText ?? ""),
    currentText: decided === erased ? undefined : note.currentText,
  }));
  return { ...material, notes };
}
