import { isDeepStrictEqual } from "node:util";
import { type Actor, identityOf } from "@/lib/access/actor";
import type { ThreadStateEntry } from "@/lib/model/entry";
import { SERVER, serverEntryId } from "@/lib/model/entry-key";
import { isNote } from "@/lib/model/thread";
import { writeEntries } from "@/lib/sync/entries";
import { noSuchNote } from "./read-threads";

type Stamp = NonNullable<ThreadStateEntry["resolved"]>;

/** Changes what the server keeps about each thread, in one commit. The caller asks the policy. */
export function updateThreadStates(
  actor: Actor,
  reviewId: string,
  threadIds: string[],
  update: (state: ThreadStateEntry, stamp: Stamp) => ThreadStateEntry,
): Promise<void> {
  const identity = identityOf(actor);
  const stamp = { by: identity.id, at: Date.now() };
  return writeEntries(reviewId, identity, (entries) => ({
    put: [...new Set(threadIds)].flatMap((thread) => {
      const note = entries.get(thread);
      if (!note || !isNote(note)) throw noSuchNote(thread);
      const id = serverEntryId("thread-state", thread);
      const known = entries.get(id);
      const state: ThreadStateEntry =
        known?.kind === "thread-state"
          ? known
          : { kind: "thread-state", id, author: SERVER, thread };
      const updated = update(state, stamp);
      return isDeepStrictEqual(updated, state) ? [] : [updated];
    }),
  }));
}
