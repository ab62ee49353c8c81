import { api } from "@/lib/api/client";
import type { AnnotationEntry, CodeAnnotationEntry, NoteEntry } from "@/lib/model/entry";
import { orderedId } from "@/lib/model/id";
import type { WritableStore } from "@/lib/model/store";
import { isNote, type Thread } from "@/lib/model/thread";
import type { RoomClient, RoomTicket } from "@/lib/sync/client/types";
import { toast } from "../ui/toast";
import { type Draft, type Drafts, isBlank } from "./drafts";

/** A note without what the page fills in. */
export type NewNote =
  | Omit<AnnotationEntry, "id" | "author" | "version" | "createdA">
  | Omit<CodeAnnotationEntry, "id" | "author" | "version" | "createdAt">;

/** What this page's author does in the room. All of it works offline. */
export interface Writer {
  /** Open a composer for the note. */
  draftNote(note: NewNote): void;
  /** Add a note that needs no typing. */
  addNote(note: NewNote): void;
  draftReply(threadId: string): void;
  submit(draft: Draft): Promise<void>;
  discard(draft: Draft): void;
  remove(entry: Draft): void;
  toggleReaction(thread: Thread, target: string, emoji: string): void;
  undo(): void;
}

interface Parts {
  ticket: RoomTicket;
  version: number;
  room: RoomClient;
  drafts: Drafts;
  activeId: WritableStore<string | null>;
}

export function createWriter({ ticket, version, room, drafts, activeId }: Parts): Writer {
  const author = ticket.author.id;
  const undoStack: (() => void)[] = [];

  function undoable(undo: () => void, announcement?: string): void {
    undoStack.push(undo);
    if (!announcement) return;
    const onClick = (): void => {
      const index = undoStack.indexOf(undo);
      if (index >= 0) undoStack.splice(index, 1)[0]?.();
    };
    toast(announcement, { action: { label: "Undo", onClick } });
  }

  function put(entry: Draft): void {
    const before = room.entries.get().get(entry.id) as Draft | undefined;
    const now = Date.now();
    if (before) room.put({ ...entry, editedAt: now });
    else if (entry.kind === "annotation") room.put({ ...entry, createdA: now });
    else room.put({ ...entry, createdAt: now });
    undoable(() => (before ? room.put(before) : room.remove(entry.id)));
  }

  function complete(note: NewNote): NoteEntry {
    const own = { id: orderedId(), author, version };
    return note.kind === "annotation"
      ? { ...note, ...own, createdA: Date.now() }
      : { ...note, ...own, createdAt: Date.now() };
  }

  function open(draft: Draft): void {
    activeId.set(isNote(draft) ? draft.id : draft.thread);
    drafts.start(draft);
  }

  return {
    draftNote: (note) => open(complete(note)),
    addNote(note) {
      const entry = complete(note);
      put(entry);
      activeId.set(entry.id);
    },
    draftReply(thread) {
      const started = [...drafts.open.get().values()].find(
        (draft) => !isNote(draft) && draft.thread === thread && !room.entries.get().has(draft.id),
      );
      const blank = { id: orderedId(), author, thread, text: "", createdAt: Date.now() };
      open(drafts.latest(started?.id ?? "") ?? { kind: "reply", ...blank });
    },
    async submit(draft) {
      if (draft.author === author) put(draft);
      // An imported entry is under another author's key, so the server writes the edit.
      else
        await api("PATCH /reviews/:id/entries/:entryId", {
          id: ticket.reviewId,
          entryId: draft.id,
          text: draft.text ?? "",
        });
      drafts.close(draft.id);
    },
    discard(draft) {
      drafts.close(draft.id);
      const saved = room.entries.get().get(draft.id) as Draft | undefined;
      if (!isBlank(draft) && saved?.text !== draft.text)
        undoable(() => open(draft), "Draft discarded");
    },
    remove(entry) {
      room.remove(entry.id);
      undoable(() => room.put(entry), isNote(entry) ? "Note deleted" : "Reply deleted");
    },
    toggleReaction(thread, target, emoji) {
      const mine = thread.reactions.filter(
        (reaction) =>
          reaction.author === author && reaction.target === target && reaction.emoji === emoji,
      );
      if (mine.length === 0) room.put({ kind: "reaction", id: orderedId(), author, target, emoji });
      for (const reaction of mine) room.remove(reaction.id);
    },
    undo: () => undoStack.pop()?.(),
  };
}
