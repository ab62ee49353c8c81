import { Download } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import type { ReviewDialogProps } from "../review/dialogs";
import { useReview } from "../review/session";
import { Button } from "../ui/button";
import { CopyButton } from "../ui/copy-button";
import { Dialog } from "../ui/dialog";
import { download } from "../ui/download";
import { ErrorNotice, Notice } from "../ui/notice";
import { useQuery } from "../ui/use-query";
import { useStore } from "../ui/use-store";
import { FeedbackText } from "./feedback-text";

export function FeedbackDialog({ onClose }: ReviewDialogProps): ReactNode {
  const { id, room } = useReview();
  const { data: text, error, reload } = useQuery("GET /reviews/:id/feedback", { id });
  const saved = useStore(room.status, (status) => status === "saved");
  useEffect(
    () => room.status.subscribe(() => room.status.get() === "saved" && reload()),
    [room, reload],
  );

  return (
    <Dialog
      title="Feedback for the agent"
      description="Every open thread, as Markdown to paste into any agent."
      size="medium"
      onClose={onClose}
      footer={
        text !== undefined && (
          <>
            <Button icon={Download} onClick={() => download("feedback.md", text)}>
              Download
            </Button>
            <CopyButton variant="primary" text={text} />
          </>
        )
      }
    >
      {!saved && (
        <Notice tone="warning">Notes that are not saved yet are missing from this text.</Notice>
      )}
      {error ? <ErrorNotice error={error} /> : <FeedbackText label="Markdown" text={text} />}
    </Dialog>
  );
}
