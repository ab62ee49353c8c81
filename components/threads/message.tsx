import clsx from "clsx";
import { Check, RotateCcw, Tag } from "lucide-react";
import type { ReactNode } from "react";
import { createdAt, type PlacedThread } from "@/lib/model/thread";
import { useReview } from "../review/session";
import { useCan } from "../review/use-can";
import { Badge } from "../ui/badge";
import { IconButton } from "../ui/button";
import { Time } from "../ui/time";
import { useStore } from "../ui/use-store";
import { Byline } from "./byline";
import { CommentBody } from "./comment-body";
import { Composer } from "./composer";
import type { Draft } from "./drafts";
import { Images } from "./images";
import { MessageMenu, ReactionMenu } from "./message-menu";
import { NoteSubject } from "./note-subject";
import { Reactions } from "./reactions";
import { toggleResolved } from "./thread-actions";

interface MessageProps {
  thread: PlacedThread;
  entry: Draft;
  /** The thread is open for reading: long text is shown whole, with its buttons. */
  expanded: boolean;
  quoted?: boolean;
}

/** A thread's note, or one reply. */
export function Message({ thread, entry, expanded, quoted = false }: MessageProps): ReactNode {
  const { me, discussion, drafts } = useReview();
  const author = useStore(discussion, ({ authors }) => authors.get(entry.author)) ?? me;
  const draft = useStore(drafts.open, (open) => open.get(entry.id));
  const isNewText = "type" in entry && (entry.type === "REPLACEMENT" || entry.type === "INSERTION");

  return (
    <div className="flex flex-col gap-1.5">
      <div className="flex h-5 items-center gap-1.5">
        <Byline author={author} />
        {!draft && (
          <span className="shrink-[100] truncate text-xs text-muted">
            <Time at={createdAt(entry)} />
            {entry.editedAt && " · edited"}
          </span>
        )}
        {expanded && !draft && <Buttons thread={thread} entry={entry} />}
      </div>
      {entry.kind !== "reply" && (
        <NoteSubject thread={thread} quoted={quoted} editing={Boolean(draft)} />
      )}
      {draft ? (
        <Composer initial={draft} />
      ) : (
        <>
          {"label" in entry && entry.label ? (
            <p>
              <Badge tone="accent" icon={Tag}>
                <span className="max-w-60 truncate">{entry.text}</span>
              </Badge>
            </p>
          ) : (
            <div className={clsx("empty:hidden", !expanded && "line-clamp-5 max-h-40")}>
              {!isNewText && <CommentBody text={entry.text} />}
            </div>
          )}
          <Images images={entry.images} />
          <Reactions thread={thread} target={entry.id} />
        </>
      )}
    </div>
  );
}

function Buttons({ thread, entry }: Pick<MessageProps, "thread" | "entry">): ReactNode {
  const session = useReview();
  const canComment = useCan("comment");
  const canResolve = useCan("resolve");
  const resolved = thread.state?.resolved;
  return (
    <div className="-mr-1.5 ml-auto flex print:hidden">
      {canComment && <ReactionMenu thread={thread} entry={entry} />}
      {canResolve && entry === thread.note && (
        <IconButton
          icon={resolved ? RotateCcw : Check}
          label={resolved ? "Reopen" : "Resolve"}
          shortcut="X"
          onClick={() => toggleResolved(session, thread)}
        />
      )}
      <MessageMenu thread={thread} entry={entry} />
    </div>
  );
}
