import clsx from "clsx";
import { memo, type ReactNode } from "react";
import { plural } from "@/lib/model/plural";
import type { PlacedThread } from "@/lib/model/thread";
import { useReview } from "../review/session";
import { useCan } from "../review/use-can";
import { authorColour } from "../ui/author-colour";
import { useStore } from "../ui/use-store";
import { authorLabel } from "./byline";
import { Composer } from "./composer";
import { Message } from "./message";
import { NOTE_TYPES } from "./note-types";
import { ThreadBadges } from "./thread-badges";

/** How many replies a card shows until it is opened. */
const LATEST_REPLIES = 2;

interface ThreadCardProps {
  thread: PlacedThread;
  /** In a list, away from its passage: it repeats the quote and shows every reply. */
  listed?: boolean;
}

export const ThreadCard = memo(function ThreadCard({ thread, listed }: ThreadCardProps): ReactNode {
  const { me, room, discussion, activeId, drafts, writer } = useReview();
  const { id, note, replies } = thread;
  const active = useStore(activeId, (current) => current === id);
  const written = useStore(room.entries, (entries) => entries.has(id));
  const author = useStore(discussion, ({ authors }) => authors.get(note.author)) ?? me;
  const canReply = useCan("comment") && written;
  const newReply = useStore(drafts.open, (open) =>
    [...open.values()].find(
      (draft) =>
        draft.kind === "reply" && draft.thread === id && !replies.some((r) => r.id === draft.id),
    ),
  );
  const editsReply = useStore(drafts.open, (open) => replies.some((reply) => open.has(reply.id)));
  const expanded = active || Boolean(listed) || editsReply;
  const colour = authorColour(author.slot);
  const folded = expanded ? 0 : Math.max(0, replies.length - LATEST_REPLIES);

  return (
    <article
      data-thread={id}
      tabIndex={0}
      aria-label={`${NOTE_TYPES[note.type].label} by ${authorLabel(author)}`}
      aria-current={active || undefined}
      // A click opens the card when it ends, so that the card does not move from under the pointer.
      onClick={() => active || activeId.set(id)}
      onFocus={(event) => event.target.matches(":focus-visible") && activeId.set(id)}
      style={active ? { borderColor: colour, outlineColor: colour } : undefined}
      className={clsx(
        "flex flex-col gap-2.5 rounded-lg border bg-surface p-3 font-sans text-[13px]/5 whitespace-normal text-ink wrap-anywhere focus-visible:-outline-offset-1 break-inside-avoid",
        active ? "shadow-float" : "shadow-card hover:border-line-strong",
      )}
    >
      <Message thread={thread} entry={note} expanded={expanded} quoted={listed} />
      {written && <ThreadBadges thread={thread} />}
      {folded > 0 && (
        <p className="text-xs text-accent">{plural(folded, "earlier reply", "earlier replies")}</p>
      )}
      {replies.slice(folded).map((reply) => (
        <Message key={reply.id} thread={thread} entry={reply} expanded={expanded} />
      ))}
      {newReply ? (
        <Composer key={newReply.id} initial={newReply} />
      ) : (
        expanded &&
        canReply && (
          <button
            type="button"
            onClick={() => writer.draftReply(id)}
            className="h-8 rounded-md border px-2.5 text-left text-muted hover:border-line-strong print:hidden"
          >
            Reply…
          </button>
        )
      )}
    </article>
  );
});
