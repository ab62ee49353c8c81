import type { Entry } from "@/lib/model/entry";
import type { Discussion, PlacedThread, Thread } from "@/lib/model/thread";
import { inDocumentOrder, isNote, oldestFirst, toDiscussion } from "@/lib/model/thread";

type Entries = ReadonlyMap<string, Entry>;

export interface Placed extends Discussion {
  /** In document order. */
  threads: PlacedThread[];
}

/**
 * Returns a function from a room's entries to their threads, which builds again only the threads
 * that have changed since its last call. The rest keep their identity, which spares their cards a
 * render. `place` leaves a thread out by returning nothing.
 */
export function createPlacer(
  place: (thread: Thread) => PlacedThread | undefined,
): (entries: Entries) => Placed {
  let before: Entries = new Map();
  let threads: PlacedThread[] = [];

  return (entries) => {
    const changed = new Set([
      ...threadsChanged(before, entries),
      ...threadsChanged(entries, before),
    ]);
    const rebuilt = toDiscussion(
      [...entries.values()].filter((entry) => {
        const thread = threadIdOf(entry, entries);
        return thread === undefined || changed.has(thread);
      }),
    );
    before = entries;
    threads = threads
      .filter(({ id }) => !changed.has(id))
      .concat(rebuilt.threads.flatMap((thread) => place(thread) ?? []))
      .sort((a, b) => inDocumentOrder(a, b) || oldestFirst(a.note, b.note));
    return { ...rebuilt, threads };
  };
}

/** The threads of those `entries` that `others` lacks, or holds in another form. */
function threadsChanged(entries: Entries, others: Entries): (string | undefined)[] {
  return [...entries.values()]
    .filter((entry) => others.get(entry.id) !== entry)
    .map((entry) => threadIdOf(entry, entries));
}

function threadIdOf(entry: Entry, entries: Entries): string | undefined {
  if (isNote(entry)) return entry.id;
  if (entry.kind !== "reaction") return "thread" in entry ? entry.thread : undefined;
  const target = entries.get(entry.target);
  return target?.kind === "reply" ? target.thread : entry.target;
}
