import type { NoteEntry, ReplyEntry } from "@/lib/model/entry";
import { createStore, type Store } from "@/lib/model/store";
import type { RoomTicket } from "@/lib/sync/client/types";
import { DRAFT_PREFIX } from "./draft-prefix";

/** An entry on its way to the room: a new one, or the edited copy of one that is there. */
export type Draft = NoteEntry | ReplyEntry;

export interface Drafts {
  /** By id, as they were opened. Typing does not change it, so only the composer renders again. */
  open: Store<ReadonlyMap<string, Draft>>;
  /** With what has been typed since. */
  latest(id: string): Draft | undefined;
  start(draft: Draft): void;
  save(draft: Draft): void;
  close(id: string): void;
  /** True once for a draft that the user has just started, and never for one that was restored. */
  takeFocus(id: string): boolean;
}

export function isBlank(draft: Draft): boolean {
  const suggests = "suggestedCode" in draft && draft.suggestedCode !== draft.originalText;
  return !draft.text?.trim() && !draft.images?.length && !suggests;
}

/** Drafts outlive a reload. Each has a key of its own, so two tabs never overwrite each other's. */
export function createDrafts({ reviewId, author }: RoomTicket): Drafts {
  const prefix = `${DRAFT_PREFIX}${author.id}:${reviewId}:`;
  const stored = Object.entries<string>(localStorage).filter(([key]) => key.startsWith(prefix));
  const typed = new Map(
    stored.map(([key, json]) => [key.slice(prefix.length), JSON.parse(json) as Draft]),
  );
  const open = createStore<ReadonlyMap<string, Draft>>(new Map(typed));
  let toFocus: string | undefined;

  function save(draft: Draft): void {
    typed.set(draft.id, draft);
    if (isBlank(draft)) localStorage.removeItem(prefix + draft.id);
    else localStorage.setItem(prefix + draft.id, JSON.stringify(draft));
  }

  return {
    open,
    latest: (id) => typed.get(id),
    save,
    start(draft) {
      for (const other of typed.values()) if (isBlank(other)) typed.delete(other.id);
      save(draft);
      toFocus = draft.id;
      open.set(new Map(typed));
    },
    close(id) {
      typed.delete(id);
      localStorage.removeItem(prefix + id);
      open.set(new Map(typed));
    },
    takeFocus(id) {
      if (id !== toFocus) return false;
      toFocus = undefined;
      return true;
    },
  };
}
