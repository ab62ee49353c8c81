import clsx from "clsx";
import { CheckCheck } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api } from "@/lib/api/client";
import { plural } from "@/lib/model/plural";
import { Problem } from "@/lib/model/problem";
import type { PlacedThread } from "@/lib/model/thread";
import type { ReviewDialogProps } from "../review/dialogs";
import { reviewPath } from "../review/links";
import { useReview } from "../review/session";
import { authorLabel, Byline } from "../threads/byline";
import { NoteSubject } from "../threads/note-subject";
import { asksForEdit } from "../threads/thread-actions";
import { Button, buttonClass } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { EmptyState } from "../ui/empty-state";
import { ErrorNotice, Notice } from "../ui/notice";
import { toast } from "../ui/toast";
import { useAction } from "../ui/use-action";
import { useStore } from "../ui/use-store";
import { conflictsAmong, isWaiting, obstacleTo } from "./acceptable";

/** The edit of the thread in focus. */
export function AcceptEditDialog(props: ReviewDialogProps): ReactNode {
  const [only] = useState(useReview().activeId.get);
  return <AcceptEditsDialog {...props} only={only} />;
}

export function AcceptEditsDialog(props: ReviewDialogProps & { only?: string | null }): ReactNode {
  const { reviewId: id, onClose, only } = props;
  const { version, state, discussion, room } = useReview();
  const { kind, version: newest } = useStore(state);
  const { threads: all, authors } = useStore(discussion);
  const written = useStore(room.entries);
  const threads = all.filter(
    (thread) =>
      asksForEdit(thread) &&
      written.has(thread.id) &&
      (only ? thread.id === only : isWaiting(thread)),
  );

  // An edit that arrives while the dialog is open has not been read, so it is not ticked.
  const [ticked, setTicked] = useState(() => new Set(threads.map((thread) => thread.id)));
  const possible = threads.filter((thread) => !obstacleTo(thread));
  const chosen = possible.filter((thread) => ticked.has(thread.id));
  const rivals = new Map(
    conflictsAmong(chosen).flatMap(
      ([a, b]) =>
        [
          [a, b],
          [b, a],
        ] as const,
    ),
  );
  const authorOf = new Map(threads.map((thread) => [thread.id, authors.get(thread.note.author)]));

  const accept = useAction(async () => {
    const edits = chosen.map(({ note }) => ({
      id: note.id,
      text: note.text,
      suggestedCode: note.kind === "code-annotation" ? note.suggestedCode : undefined,
    }));
    const input = { id, baseVersion: version, edits };
    const { review } = await api("POST /reviews/:id/accepted-edits", input);
    if (!review)
      throw new Problem("conflict", "Some of these edits overlap. Accept fewer at once.");
    if (review.version === version) toast(`Accepted ${plural(edits.length, "edit")}`);
    else location.assign(reviewPath(id, { v: review.version, since: version }));
    onClose();
  });
  const outdated = version < newest && !accept.busy;

  function tick(thread: PlacedThread, on: boolean): void {
    const next = new Set(ticked);
    if (on) next.add(thread.id);
    else next.delete(thread.id);
    setTicked(next);
  }

  return (
    <Dialog
      title={only ? "Accept this edit" : "Accept edits"}
      description={
        kind === "plan"
          ? `Accepting makes version ${newest + 1}, and resolves the threads.`
          : "Accepted suggestions download as one patch."
      }
      size="medium"
      onClose={onClose}
      footer={
        <>
          {possible.length > 1 && (
            <Button
              variant="ghost"
              className="mr-auto"
              onClick={() => setTicked(new Set(chosen.length ? [] : possible.map(({ id }) => id)))}
            >
              {chosen.length ? "Select none" : "Select all"}
            </Button>
          )}
          <Button onClick={onClose}>Cancel</Button>
          <Button
            variant="primary"
            disabled={!chosen.length || rivals.size > 0 || outdated}
            busy={accept.busy}
            onClick={() => accept.run()}
          >
            Accept {plural(chosen.length, "edit")}
          </Button>
        </>
      }
    >
      {outdated && (
        <Notice
          tone="warning"
          actions={
            <a href={reviewPath(id)} className={buttonClass("secondary", "small")}>
              Open version {newest}
            </a>
          }
        >
          Edits can be accepted only in the newest version.
        </Notice>
      )}
      {rivals.size > 0 && (
        <Notice tone="warning">
          {plural(rivals.size, "edit")} are in conflict, since they overlap. Keep one for each
          passage.
        </Notice>
      )}
      <ErrorNotice error={accept.error} />
      {threads.length === 0 && (
        <EmptyState icon={CheckCheck} title="No edits are waiting">
          Select some text and choose Delete, Replace or Insert to suggest one.
        </EmptyState>
      )}
      <ul className="flex flex-col gap-2 empty:hidden">
        {threads.map((thread) => {
          const obstacle = obstacleTo(thread);
          const rival = rivals.get(thread.id);
          const author = authorOf.get(thread.id);
          return (
            <li
              key={thread.id}
              className="[contain-intrinsic-height:auto_6rem] [content-visibility:auto]"
            >
              <label
                className={clsx(
                  "flex gap-3 rounded-lg border p-3 text-[13px]",
                  rival && "border-warning",
                )}
              >
                <input
                  type="checkbox"
                  checked={!obstacle && ticked.has(thread.id)}
                  disabled={Boolean(obstacle)}
                  onChange={(event) => tick(thread, event.target.checked)}
                  className="mt-0.5 size-4 shrink-0 accent-accent"
                />
                <div className="flex min-w-0 grow flex-col gap-1.5 wrap-anywhere">
                  <div className="flex items-center gap-1.5">
                    {author && <Byline author={author} />}
                  </div>
                  <NoteSubject thread={thread} quoted editing={false} />
                  {obstacle && <p className="text-muted">{obstacle}</p>}
                  {rival && (
                    <p className="font-medium text-warning">
                      Conflict: it overlaps an edit by {authorLabel(authorOf.get(rival))}.
                    </p>
                  )}
                </div>
              </label>
            </li>
          );
        })}
      </ul>
    </Dialog>
  );
}
