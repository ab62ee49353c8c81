import type { Actor } from "@/lib/access/actor";
import { db } from "@/lib/db/client";
import { type PlacedThread, toDiscussion } from "@/lib/model/thread";
import type { Suggestion } from "@/lib/patch/suggestions";
import { offload } from "@/lib/runtime/offload";
import { readEntriesFor } from "../guest-text";
import { placeThreads } from "../placed-threads";
import { requireContent } from "../version-text";
import { authorizeDiff, type OfDiff } from "./listing";
import { wholeFilesOf } from "./whole-files";

/** The accepted suggestions as a patch for `git apply`; empty when there are none. */
export async function readSuggestions(actor: Actor, input: OfDiff): Promise<string> {
  const { review, version } = await authorizeDiff(actor, "read", input);
  const { threads } = toDiscussion(await readEntriesFor(actor, review.id));
  const accepted = threads.filter(({ state }) => state?.accepted);
  const rewritten = await rewrittenSinceAccepted(
    review.id,
    accepted.map(({ id }) => id),
  );
  const suggestions = (await placeThreads(review, accepted, version)).flatMap(
    (thread) => toSuggestion(thread, rewritten.has(thread.id)) ?? [],
  );

  const paths = suggestions.map(({ filePath }) => filePath);
  const wholeFiles = await wholeFilesOf(review, version, paths);
  const content = await requireContent(review, version);
  return offload("writeSuggestionsPatch", content, suggestions, wholeFiles);
}

function toSuggestion(thread: PlacedThread, rewritten: boolean): Suggestion | undefined {
  const { note, placement, applied } = thread;
  if (note.type !== "suggestion" || note.suggestedCode === undefined || note.scope)
    return undefined;
  if (applied || !placement || !("filePath" in placement)) return undefined;
  const obstacle = rewritten
    ? "the suggestion was edited after it was accepted"
    : placement.state === "edited"
      ? "they have changed since the suggestion was made"
      : undefined;
  return { ...placement, suggestedCode: note.suggestedCode, obstacle };
}

/** By the order of the server's events, since a note's own `editedAt` is its author's word. */
async function rewrittenSinceAccepted(reviewId: string, ids: string[]): Promise<Set<string>> {
  const events = await db()
    .Event.where({ reviewId })
    .where(({ type }) => type.in(["note.added", "note.edited", "thread.accepted"]))
    .where(({ entryId }) => entryId.in(ids))
    .select("type", "entryId")
    .orderBy(({ id }) => id.asc())
    .all();
  const latest = new Map(events.map((event) => [event.entryId, event.type]));
  return new Set(ids.filter((id) => latest.get(id) !== "thread.accepted"));
}
