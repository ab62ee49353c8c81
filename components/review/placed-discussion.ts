import { api } from "@/lib/api/client";
import type { Fate } from "@/lib/model/placement";
import { createStore, derive, type Store } from "@/lib/model/store";
import { directFate, isNote } from "@/lib/model/thread";
import type { RoomClient } from "@/lib/sync/client/types";
import type { Drafts } from "../threads/drafts";
import { type Placed, createPlacer } from "./place-threads";

export interface PlacedDiscussion extends Placed {
  /** Ids of the threads in which something is being written. */
  drafting: ReadonlySet<string>;
  /** The room has loaded, and so have the places of notes from earlier versions. */
  complete: boolean;
}

interface Sources {
  id: string;
  version: number;
  room: RoomClient;
  drafts: Drafts;
}

type Fates = Record<string, Fate>;

/** An earlier version's note that the server has not placed yet waits with the general ones. */
const NOT_YET_PLACED: Fate = { placement: null };

export function placeDiscussion({ id, version, room, drafts }: Sources): Store<PlacedDiscussion> {
  const carried = createStore<Fates | undefined>(version === 1 ? {} : undefined);
  const placer = derive([carried], () =>
    createPlacer((thread) => {
      if (thread.note.version > version) return undefined;
      const fate = directFate(thread, version) ?? carried.get()?.[thread.id] ?? NOT_YET_PLACED;
      return { ...thread, ...fate };
    }),
  );

  const discussion = derive([room.entries, drafts.open, placer, room.loaded], () => {
    const open = [...drafts.open.get().values()];
    const entries = new Map(room.entries.get());
    for (const draft of open)
      if (isNote(draft) && !entries.has(draft.id)) entries.set(draft.id, draft);
    return {
      ...placer.get()(entries),
      drafting: new Set(open.map((draft) => (isNote(draft) ? draft.id : draft.thread))),
      complete: room.loaded.get() && carried.get() !== undefined,
    };
  });
  if (version > 1) fetchFates({ id, version, room }, discussion, carried.set);
  return discussion;
}

/** Carrying a note needs both texts, so the server does it. Asked again when such a note changes. */
function fetchFates(
  { id, version, room }: Omit<Sources, "drafts">,
  discussion: Store<Placed>,
  receive: (fates: Fates) => void,
): void {
  let asked: string | undefined;

  function ask(): void {
    const question = discussion
      .get()
      .threads.filter((thread) => !directFate(thread, version))
      .map(({ note, state }) =>
        JSON.stringify([room.entries.get().has(note.id) && note.id, note.editedAt, state?.placed]),
      )
      .sort()
      .join();
    if (question === asked) return;
    asked = question;
    api("GET /reviews/:id/fates", { id, version }).then(
      ({ fates }) => asked === question && receive(fates),
      () => (asked = undefined),
    );
  }
  // The server can place only the notes that it has: those that came with the page, or were saved.
  if (room.loaded.get()) ask();
  for (const store of [discussion, room.status])
    store.subscribe(() => room.status.get() === "saved" && ask());
}
