import type { Actor } from "@/lib/access/actor";
import { authorizeReview } from "@/lib/access/policy";
import { db } from "@/lib/db/client";
import type { Review } from "@/lib/db/rows";
import type { Edit } from "@/lib/markdown/apply-edits";
import { Problem } from "@/lib/model/problem";
import { type PlacedThread, toDiscussion } from "@/lib/model/thread";
import { offload } from "@/lib/runtime/offload";
import { readEntries } from "@/lib/sync/entries";
import { addVersion, requireNewest } from "./add-version";
import { clearForAgents, guestsIn } from "./guest-text";
import { isGuessed, placeThreads } from "./placed-threads";
import { requireAsSeen, type Seen } from "./threads/accept-guest-text";
import { noSuchNote } from "./threads/read-threads";
import { updateThreadStates } from "./threads/thread-state";
import { requireContent } from "./version-text";

interface Acceptance {
  id: string;
  baseVersion: number;
  edits: ({ id: string } & Seen)[];
}

/** With conflicts, which are pairs of notes that overlap, nothing was changed. */
interface Accepted {
  review: Review | null;
  conflicts: [string, string][];
}

/** In a plan, the edits make a new version. In a diff, they join the patch of suggestions. */
export async function acceptEdits(actor: Actor, input: Acceptance): Promise<Accepted> {
  const { id, baseVersion } = input;
  const { review } = await authorizeReview(actor, "decide", id);
  requireNewest(review, baseVersion);

  const entries = await readEntries(id);
  const guests = guestsIn(entries);
  const threadOf = new Map(toDiscussion(entries).threads.map((thread) => [thread.id, thread]));
  const chosen = new Set(
    input.edits.map(({ id: threadId, ...seen }) => {
      const thread = threadOf.get(threadId);
      if (!thread) throw noSuchNote(threadId);
      const named = (seen.text ?? seen.suggestedCode) !== undefined;
      if (named || guests.has(thread.note.author)) requireAsSeen(thread.note, seen);
      return thread;
    }),
  );
  const threads = await placeThreads(review, [...chosen]);
  threads.forEach(requireAcceptable);

  const accepted =
    review.kind === "plan" ? await applyToPlan(actor, review, threads) : { review, conflicts: [] };
  if (!accepted.review) return accepted;

  const ids = threads.map((thread) => thread.id);
  await clearForAgents(db(), id, entries, ids);
  // A suggestion stays open, because the agent has yet to make it.
  await updateThreadStates(actor, id, ids, (state, stamp) =>
    review.kind === "plan"
      ? { resolved: stamp, ...state, accepted: stamp }
      : { ...state, accepted: stamp },
  );
  return accepted;
}

function requireAcceptable(thread: PlacedThread): void {
  const { id, note, placement, applied } = thread;
  if (!["DELETION", "INSERTION", "REPLACEMENT", "suggestion"].includes(note.type))
    throw new Problem("invalid", `Note ${id} is a comment, so it has no edit to accept.`);
  if (applied) throw new Problem("conflict", `The edit of note ${id} has been made already.`);
  if (isGuessed(thread) || placement?.state === "unplaced")
    throw new Problem("conflict", `Note ${id} has no certain passage. Place it first.`);
  if (placement?.state === "edited" || placement?.state === "removed")
    throw new Problem("conflict", `The passage of note ${id} has changed since it was written.`);
}

async function applyToPlan(
  actor: Actor,
  review: Review,
  threads: PlacedThread[],
): Promise<Accepted> {
  const edits = threads.map(({ id, note, placement }): Edit => {
    if (!placement || !("start" in placement) || note.kind !== "annotation")
      throw new Problem("invalid", `Note ${id} is not on a passage of the plan.`);
    return { id, type: note.type as Edit["type"], text: note.text, range: placement };
  });
  const result = await offload("applyEdits", await requireContent(review), edits);
  if ("conflicts" in result) return { review: null, conflicts: result.conflicts };

  const submission = await addVersion(actor, {
    id: review.id,
    content: result.content,
    baseVersion: review.version,
    acceptedEdits: edits.length,
  });
  return { review: submission.review, conflicts: [] };
}
