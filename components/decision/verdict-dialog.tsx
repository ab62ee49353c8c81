import { CircleCheck, Undo2 } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { api } from "@/lib/api/client";
import { plural } from "@/lib/model/plural";
import { isProblem } from "@/lib/model/problem";
import type { ReviewState, VerdictKind } from "@/lib/reviews/review-state";
import { reviewPath } from "../review/links";
import { useReview } from "../review/session";
import { DRAFT_PREFIX } from "../threads/draft-prefix";
import { afterSaving } from "../threads/thread-actions";
import { Button, buttonClass } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { Field, Textarea } from "../ui/field";
import { ErrorNotice, Notice } from "../ui/notice";
import { Segmented } from "../ui/segmented";
import { useAction } from "../ui/use-action";
import { useStore } from "../ui/use-store";
import { FeedbackText } from "./feedback-text";
import { OpenConcerns } from "./open-concerns";
import { Round } from "./round";
import { usePreview } from "./use-preview";

const CHOICES = [
  {
    value: "approve",
    label: (
      <>
        <CircleCheck size={14} /> Approve
      </>
    ),
  },
  {
    value: "request-changes",
    label: (
      <>
        <Undo2 size={14} /> Request changes
      </>
    ),
  },
] as const;

function consequence({ can, waitingFor, owner }: ReviewState, userId: string): string {
  if (can.includes("decide")) return "This closes the round and releases the agent.";
  if (waitingFor.length === 1 && waitingFor[0]?.id === userId)
    return "Yours is the last verdict requested, so it can close the round and release the agent.";
  return `You can change it until ${owner.name} decides, or every requested reviewer has answered.`;
}

/** A reviewer's verdict. The owner's closes the round, so they first see the exact text. */
export function VerdictDialog({ onClose }: { onClose: () => void }): ReactNode {
  const session = useReview();
  const { id, me, version, state, discussion } = session;
  const review = useStore(state);
  const unfinished = useStore(
    discussion,
    ({ threads, drafting }) => threads.filter((t) => drafting.has(t.id)).length,
  );
  const decides = review.can.includes("decide");
  const earlier = review.verdicts.find(({ by }) => by.id === me.id);
  const hasOpenNotes = discussion.get().threads.some((thread) => !thread.state?.resolved);
  const [verdict, setVerdict] = useState<VerdictKind>(
    earlier?.verdict ?? (hasOpenNotes ? "request-changes" : "approve"),
  );
  const noteKey = `${DRAFT_PREFIX}${me.id}:verdict:${id}`;
  const [note, setNote] = useState(localStorage.getItem(noteKey) ?? earlier?.note ?? "");
  useEffect(
    () => (note ? localStorage.setItem(noteKey, note) : localStorage.removeItem(noteKey)),
    [noteKey, note],
  );
  const preview = usePreview(decides, verdict, note);

  const submit = useAction(async () => {
    await afterSaving(session);
    const { previewHash } = preview.data ?? {};
    await api("POST /reviews/:id/verdicts", {
      id,
      version,
      verdict,
      note: note || undefined,
      previewHash,
    }).catch((error: unknown) => {
      if (isProblem(error) && error.code === "conflict") preview.reload();
      throw error;
    });
    localStorage.removeItem(noteKey);
    onClose();
    await session.refresh();
  });

  const missingApprovals = verdict === "approve" ? review.requiredApprovals - review.approvals : 0;
  const sends = decides && missingApprovals <= 0;
  const outdated = version < review.version;
  return (
    <Dialog
      title={decides ? "Send to agent" : "Your verdict"}
      description={
        decides && !sends
          ? `This workspace needs ${plural(missingApprovals, "more approval")} before the agent is released.`
          : consequence(review, me.id)
      }
      size={decides ? "medium" : "small"}
      onClose={onClose}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button
            variant="primary"
            busy={submit.busy}
            disabled={outdated || !preview.current}
            onClick={() => submit.run()}
          >
            {verdict === "approve" ? "Approve" : "Request changes"}
            {sends && " and send"}
          </Button>
        </>
      }
    >
      {outdated && (
        <Notice
          tone="warning"
          actions={
            <a
              href={reviewPath(id, { since: version })}
              className={buttonClass("secondary", "small")}
            >
              See what changed
            </a>
          }
        >
          You are reading version {version}. A verdict is on the newest, version {review.version}.
        </Notice>
      )}
      <Segmented label="Verdict" value={verdict} options={CHOICES} onChange={setVerdict} />
      {verdict === "approve" && <OpenConcerns onLeave={onClose} />}
      {unfinished > 0 && (
        <Notice tone="warning">
          You have {plural(unfinished, "unfinished note")}, which will not be included.
        </Notice>
      )}
      <Field label="Note (optional)">
        {(control) => (
          <Textarea
            {...control}
            rows={2}
            value={note}
            onChange={(event) => setNote(event.target.value)}
          />
        )}
      </Field>
      <Round />
      <ErrorNotice error={submit.error ?? preview.error} />
      {decides && <FeedbackText label="The agent will receive" text={preview.data?.feedback} />}
    </Dialog>
  );
}
