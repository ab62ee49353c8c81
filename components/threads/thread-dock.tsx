import { ChevronDown, ChevronUp, Images, MessageSquarePlus, MessagesSquare } from "lucide-react";
import type { ReactNode } from "react";
import { plural } from "@/lib/model/plural";
import { useReview } from "../review/session";
import { useShortcuts } from "../review/shortcuts";
import { useCan } from "../review/use-can";
import { Button, IconButton } from "../ui/button";
import { useStore } from "../ui/use-store";
import type { PlacedThread } from "@/lib/model/thread";
import { NO_FILTER } from "./filter";
import { FilterMenu } from "./filter-menu";
import { canChange, startEditing, toggleResolved } from "./thread-actions";

const COMPOSER_KEYS = [
  { key: "Enter", label: "Save" },
  { key: "⇧Enter", label: "New line" },
  { key: "@", label: "Mention someone" },
  { key: "Escape", label: "Discard" },
];

/** The tools for working through notes, with their keys. Plans and diffs share it. */
export function ThreadDock({ children }: { children?: ReactNode }): ReactNode {
  const session = useReview();
  const { me, shown, activeId, writer, dialog, filter, room } = session;
  const count = useStore(
    shown,
    (threads) => threads.filter(({ id }) => room.entries.get().has(id)).length,
  );
  const images = useStore(session.discussion, (discussion) => discussion.images.length);
  const canComment = useCan("comment");
  const canResolve = useCan("resolve");

  function step(by: 1 | -1): void {
    const threads = shown.get();
    const index = threads.findIndex(({ id }) => id === activeId.get());
    const next = threads.at(index < 0 ? Math.min(by, 0) : (index + by) % threads.length);
    if (next) session.reveal(next.id);
  }

  function commentOnAll(): void {
    writer.draftNote({ kind: "annotation", type: "GLOBAL_COMMENT", originalText: "", range: null });
    session.reveal(activeId.get()!);
  }

  const onActive = (act: (thread: PlacedThread) => unknown) => (): void => {
    const thread = shown.get().find(({ id }) => id === activeId.get());
    if (thread && room.entries.get().has(thread.id)) act(thread);
  };

  useShortcuts("Notes", [
    { key: "j", label: "Next note", run: () => step(1) },
    { key: "k", label: "Previous note", run: () => step(-1) },
    { key: "l", label: "List all notes", run: () => dialog.set("threads") },
    {
      key: "o",
      label: "Show or hide resolved notes",
      run: () =>
        filter.set({
          ...filter.get(),
          state: filter.get().state === "all" ? NO_FILTER.state : "all",
        }),
    },
    canComment && { key: "g", label: "General comment", run: commentOnAll },
    canComment && { key: "a", label: "Reply", run: onActive(({ id }) => writer.draftReply(id)) },
    canComment && {
      key: "+",
      label: "Agree",
      run: onActive((t) => writer.toggleReaction(t, t.id, "👍")),
    },
    canComment && {
      key: "e",
      label: "Edit your note",
      run: onActive(({ note }) => canChange(session, note) && startEditing(session, note)),
    },
    canComment && {
      key: "#",
      label: "Delete your note",
      run: onActive(({ note }) => note.author === me.id && writer.remove(note)),
    },
    canResolve && {
      key: "x",
      label: "Resolve or reopen",
      run: onActive((t) => toggleResolved(session, t)),
    },
    canComment && { key: "mod+z", label: "Undo", run: writer.undo },
    { key: "Escape", label: "Leave the note", run: () => activeId.set(null) },
  ]);

  useShortcuts("While writing", canComment ? COMPOSER_KEYS : []);

  return (
    <div
      role="group"
      aria-label="Notes"
      className="pointer-events-auto flex items-center gap-0.5 rounded-xl border bg-surface p-1 shadow-float"
    >
      {children}
      <Button
        variant="ghost"
        size="small"
        icon={MessagesSquare}
        title="List all notes (L)"
        onClick={() => dialog.set("threads")}
      >
        {plural(count, "note")}
      </Button>
      <IconButton
        icon={ChevronUp}
        label="Previous note"
        shortcut="K"
        disabled={count === 0}
        onClick={() => step(-1)}
      />
      <IconButton
        icon={ChevronDown}
        label="Next note"
        shortcut="J"
        disabled={count === 0}
        onClick={() => step(1)}
      />
      <FilterMenu />
      {images > 0 && (
        <IconButton
          icon={Images}
          label={plural(images, "image")}
          onClick={() => dialog.set("images")}
        />
      )}
      {canComment && (
        <IconButton
          icon={MessageSquarePlus}
          label="General comment"
          shortcut="G"
          onClick={commentOnAll}
        />
      )}
    </div>
  );
}
