/** A room for server commands. None of these asks the access policy: the command has. */
import { isDeepStrictEqual } from "node:util";
import type { Author, AuthorIdentity, Entry } from "@/lib/model/entry";
import { SERVER, serverEntryId } from "@/lib/model/entry-key";
import { isNote } from "@/lib/model/thread";
import { profileOf, stageAuthors, stagePut, stageRemoval } from "./guard/stage-command";
import { hub } from "./room/hub";
import type { Erasure } from "./storage/compact";

export interface EntryChanges {
  /** Authors to admit besides the actor, such as the names of an imported link. */
  authors?: AuthorIdentity[];
  put?: Entry[];
  remove?: string[];
}

type Changer = (entries: ReadonlyMap<string, Entry>) => EntryChanges;

/** Gives an author a slot in the review, if they have none yet. */
export async function admitAuthor(reviewId: string, identity: AuthorIdentity): Promise<Author> {
  const { entries } = (await hub().open(reviewId)).replica.state;
  const admitted = (): Author | undefined =>
    profileOf(entries.get(serverEntryId("author", identity.id)));
  const known = admitted();
  if (known && isDeepStrictEqual(known, { ...identity, slot: known.slot })) return known;
  await writeEntries(reviewId, identity, () => ({}));
  return admitted()!;
}

/** All that was committed before this call, by any process. */
export async function readEntries(reviewId: string): Promise<Entry[]> {
  const { replica } = await hub().open(reviewId);
  await replica.catchUp();
  return [...replica.state.entries.values()];
}

/**
 * Resolves once the changes are committed, all or none. `change` runs in the room's order, may run
 * again after a conflict, and may throw a `Problem`.
 */
export function writeEntries(
  reviewId: string,
  actor: AuthorIdentity,
  change: Changer,
): Promise<void> {
  return submit(reviewId, actor, change);
}

/** Removes entries, deleted ones too, from the room and its history, and bars their ids for good. */
export function eraseEntries(
  reviewId: string,
  actor: AuthorIdentity,
  ids: string[],
): Promise<void> {
  const put = ids.map((target): Entry => ({
    kind: "tombstone",
    id: serverEntryId("tombstone", target),
    author: SERVER,
    target,
  }));
  return submit(reviewId, actor, () => ({ put, remove: ids }), { ids });
}

/** Removes all quotes of a version from the room and its history. Mark the version erased first. */
export function eraseQuotes(
  reviewId: string,
  actor: AuthorIdentity,
  version: number,
): Promise<void> {
  const unquote: Changer = (entries) => ({
    put: [...entries.values()]
      .filter((entry) => isNote(entry) && entry.version === version)
      .map((note) => ({ ...note, originalText: "" })),
  });
  return submit(reviewId, actor, unquote, { version });
}

async function submit(
  reviewId: string,
  actor: AuthorIdentity,
  change: Changer,
  erasure?: Erasure,
): Promise<void> {
  const room = await hub().open(reviewId);
  return new Promise((committed, failed) => {
    room.writes.push({
      actorId: actor.id,
      source: "command",
      erasure,
      *stage(draft) {
        const { authors = [], put = [], remove = [] } = change(draft.entries());
        stageAuthors(draft, [actor, ...authors]);
        for (const id of remove) stageRemoval(draft, id);
        for (const entry of put) yield stagePut(draft, entry);
      },
      committed,
      failed,
    });
  });
}
