import { api } from "@/lib/api/client";
import { isNote, toDiscussion } from "@/lib/model/thread";
import type { Discussion, PlacedThread, Thread } from "@/lib/model/thread";
import { directFate, inDocumentOrder } from "@/lib/model/thread";
import type { Fate } from "@/lib/model/placement";
import { createStore, derive, type Store } from "@/lib/model/store";
import type { RoomClient } from "@/lib/sync/client/types";
import type { Drafts } from "../threads/drafts";

export interface PlacedDiscussion extends Discussion {
  threads: PlacedThread[];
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

/** An earlier version's note that the server has not placed yet waits with the general ones. */
const NOT_YET_PLACED: Fate = { placement: null };

export function placeDiscussion({ id, version, room, drafts }: Sources): Store<PlacedDiscussion> {
  const written = derive([room.entries, drafts.open], () => {
    const entries = room.entries.get();
    const started = [...drafts.open.get().values()].filter((d) => isNote(d) && !entries.has(d.id));
    const all = toDiscussion([...entries.values(), ...started]);
    return { ...all, threads: all.threads.filter(({ note }) => note.version <= version) };
  });
  const carried = fetchFates({ id, version, room }, written);

  return derive<PlacedDiscussion>([written, carried, room.loaded], (last) => {
    const { threads, authors, ...rest } = written.get();
    const before = new Map(last?.threads.map((thread) => [thread.id, thread]));
    const placed = threads.map((thread) => {
      const fate = directFate(thread, version) ?? carried.get()?.[thread.id] ?? NOT_YET_PLACED;
      const old = before.get(thread.id);
      return old && unchanged(old, thread, fate) ? old : { ...thread, ...fate };
    });
    const open = [...drafts.open.get().values()];
    return {
      ...rest,
      authors,
      threads: placed.sort(inDocumentOrder),
      drafting: new Set(open.map((draft) => (isNote(draft) ? draft.id : draft.thread))),
      complete: room.loaded.get() && carried.get() !== undefined,
    };
  });
}

/** Keeping an unchanged thread's identity spares its card a render. */
function unchanged(old: PlacedThread, thread: Thread, fate: Fate): boolean {
  const same = (a: unknown[], b: unknown[]): boolean =>
    a.length === b.length && a.every((item, index) => item === b[index]);
  return (
    same([old.note, old.state], [thread.note, thread.state]) &&
    same(old.replies, thread.replies) &&
    same(old.reactions, thread.reactions) &&
    same(Object.values(old.placement ?? {}), Object.values(fate.placement ?? {})) &&
    old.applied === fate.applied
  );
}

/** Carrying a note needs both texts, so the server does it. Asked again when such a note changes. */
function fetchFates(
  { id, version, room }: Omit<Sources, "drafts">,
  written: Store<Discussion>,
): Store<Record<string, Fate> | undefined> {
  const fates = createStore<Record<string, Fate> | undefined>(version === 1 ? {} : undefined);
  let asked: string | undefined;

  function ask(): void {
    // The server can place only the notes that it has.
    if (version === 1 || room.status.get() !== "saved") return;
    const earlier = written.get().threads.filter((thread) => !directFate(thread, version));
    const question = JSON.stringify(
      earlier.map(({ note, state }) => [
        room.entries.get().has(note.id) && note.id,
        note.editedAt,
        state?.placed,
      ]),
    );
    if (question === asked) return;
    asked = question;
    api("GET /reviews/:id/fates", { id, version }).then(
      (reply) => asked === question && fates.set(reply.fates),
      () => (asked = undefined),
    );
  }
  written.subscribe(ask);
  room.status.subscribe(ask);
  return fates;
}
