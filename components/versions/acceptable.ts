import { findConflicts, toCuts, type Edit } from "@/lib/markdown/edit/conflicts";
import type { PlacedThread } from "@/lib/model/thread";

/** A suggestion that was rewritten after it was accepted waits again. */
export function isWaiting({ note, state }: PlacedThread): boolean {
  return !state?.resolved && (!state?.accepted || (note.editedAt ?? 0) > state.accepted.at);
}

/** Why an edit cannot be made now, if there is a reason. */
export function obstacleTo({ placement, applied }: PlacedThread): string | undefined {
  if (applied) return "This edit has been made already.";
  switch (placement?.state) {
    case undefined:
      return "Looking for its passage…";
    case "ambiguous":
    case "unplaced":
      return "Its passage is not certain. Place the note first.";
    case "edited":
    case "removed":
      return "Its passage has changed since it was written.";
  }
}

/** Pairs of the threads' edits that cannot both be made. The server has the last word. */
export function conflictsAmong(threads: PlacedThread[]): [string, string][] {
  const edits = threads.flatMap(({ id, note, placement }) =>
    placement && "start" in placement
      ? { id, type: note.type as Edit["type"], text: note.text, range: placement }
      : [],
  );
  return findConflicts(toCuts(edits));
}
