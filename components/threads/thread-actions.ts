import { api } from "@/lib/api/client";
import type { PlacedThread } from "@/lib/model/thread";
import type { ReviewSession } from "../review/session";
import { toast, toastError } from "../ui/toast";
import type { Draft } from "./drafts";

/** Commands go by HTTP and notes by socket, so a command waits for the note that it is about. */
export async function afterSaving({ room }: ReviewSession): Promise<void> {
  if (room.status.get() === "offline")
    throw new Error("You are offline. Your notes are kept; try this again once you are back.");
  await room.whenSaved();
}

export function setResolved(session: ReviewSession, threadIds: string[], resolved: boolean): void {
  const undo = { label: "Undo", onClick: () => setResolved(session, threadIds, false) };
  afterSaving(session)
    .then(() => api("POST /reviews/:id/resolutions", { id: session.id, threadIds, resolved }))
    .then(() => {
      if (!resolved) return;
      if (threadIds.includes(session.activeId.get() ?? "")) session.activeId.set(null);
      toast(threadIds.length === 1 ? "Thread resolved" : "Threads resolved", { action: undo });
    }, toastError);
}

export function toggleResolved(session: ReviewSession, thread: PlacedThread): void {
  setResolved(session, [thread.id], !thread.state?.resolved);
}

/** One's own text, and imported text for whoever imported it and for the review's owner. */
export function canChange(
  { me, state, discussion }: ReviewSession,
  entry: { author: string },
): boolean {
  const { can, owner } = state.get();
  const author = discussion.get().authors.get(entry.author);
  const minds = author?.kind === "imported" && [author.sponsor?.id, owner.id].includes(me.id);
  return can.includes("comment") && (entry.author === me.id || minds);
}

export function startEditing({ drafts }: ReviewSession, entry: Draft): void {
  drafts.start(drafts.latest(entry.id) ?? entry);
}

export function asksForEdit({ note }: PlacedThread): boolean {
  return ["DELETION", "REPLACEMENT", "INSERTION", "suggestion"].includes(note.type);
}
