import type { NoteEntry } from "@/lib/model/entry";
import type { Thread } from "@/lib/model/thread";

/** An empty list lets everything through. */
export interface Filter {
  state: "open" | "resolved" | "all";
  authors: string[];
  types: NoteEntry["type"][];
}

export const NO_FILTER: Filter = { state: "open", authors: [], types: [] };

export function matches({ state, authors, types }: Filter, thread: Thread): boolean {
  return (
    (state === "all" || (state === "resolved") === Boolean(thread.state?.resolved)) &&
    (types.length === 0 || types.includes(thread.note.type)) &&
    (authors.length === 0 || authors.includes(thread.note.author))
  );
}
