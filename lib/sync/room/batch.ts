import { eventsOf } from "../events";
import { checkChanges } from "../guard/check-entry";
import { Draft } from "../guard/draft";
import { encodeDraft } from "../guard/encode-draft";
import type { RoomState } from "../guard/room-state";
import type { Commit } from "../storage/commit";
import type { Erasure } from "../storage/compact";

/** One socket's update or one command, on its way into a room. */
export interface Write {
  actorId: string;
  /** Someone is waiting for a command: it skips the gathering, and fails when the database does. */
  source: "socket" | "command";
  erasure?: Erasure;
  /** May run many times, each on a new draft. Long work pauses by yielding. */
  stage(draft: Draft): Iterable<void>;
  committed(): void;
  failed(error: unknown): void;
}

export type Batch = { commit: Commit | undefined } | { refused: Write; error: unknown };

/** Checks writes in order against the room as of `seq`, and makes its next commit of them, if any. */
export function* buildBatch(
  { reviewId, seq, state }: { reviewId: string; seq: number; state: RoomState },
  writes: Write[],
): Generator<void, Batch> {
  const draft = new Draft(state);
  const commit: Commit = {
    reviewId,
    seq: seq + 1,
    draft,
    updates: [],
    put: [],
    removed: [],
    events: [],
    notify: false,
    erasures: writes.flatMap(({ erasure }) => erasure ?? []),
  };

  for (const write of writes) {
    try {
      yield* write.stage(draft);
      for (const change of checkChanges(draft)) {
        yield;
        // An erasure is one event, and not an edit or a deletion as well.
        if (write.erasure && change.after?.kind !== "tombstone") continue;
        for (const event of eventsOf(write.actorId, change)) {
          commit.events.push(JSON.stringify({ reviewId, ...event }));
          commit.notify ||= event.notify;
        }
      }
    } catch (error) {
      return { refused: write, error };
    }
  }
  if (draft.items.size + draft.heads.size + commit.erasures.length === 0)
    return { commit: undefined };

  for (const update of encodeDraft(draft)) {
    commit.updates.push(update);
    yield;
  }
  for (const [id, entry] of draft.written) {
    if (entry) commit.put.push(JSON.stringify([reviewId, entry]));
    else commit.removed.push(id);
    yield;
  }
  return { commit };
}
