import type { PlacedThread } from "@/lib/model/thread";
import type { Suggestion } from "./suggestions";

/** A thread's suggestion, if it is accepted, still to be made, and on lines that have not changed. */
export function pendingSuggestion(thread: PlacedThread): Suggestion | undefined {
  const { note, state, placement, applied } = thread;
  if (note.type !== "suggestion" || note.suggestedCode === undefined || note.scope) return undefined;
  if (!state?.accepted || applied || !placement || !("filePath" in placement)) return undefined;
  // What the owner accepted was another text.
  if (placement.state === "edited" || (note.editedAt ?? 0) > state.accepted.at) return undefined;
  return { ...placement, suggestedCode: note.suggestedCode };
}
