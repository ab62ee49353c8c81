import { RotateCcw } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/lib/api/client";
import type { ReviewState } from "@/lib/reviews/review-state";
import { useReview } from "../review/session";
import { useCan } from "../review/use-can";
import { Button } from "../ui/button";
import { CopyButton } from "../ui/copy-button";
import { Dialog } from "../ui/dialog";
import { ErrorNotice } from "../ui/notice";
import { timeAgo } from "../ui/time";
import { useAction } from "../ui/use-action";
import { useQuery } from "../ui/use-query";
import { FeedbackText } from "./feedback-text";
import { Round } from "./round";

interface DecidedDialogProps {
  decision: NonNullable<ReviewState["decision"]>;
  onClose: () => void;
}

export function DecidedDialog({ decision, onClose }: DecidedDialogProps): ReactNode {
  const { id, refresh } = useReview();
  const { outcome, version, by, at, delivered } = decision;
  const sent = useQuery("GET /reviews/:id/decision", { id });
  const reopen = useAction(() =>
    api("POST /reviews/:id/rounds", { id }).then(onClose).then(refresh),
  );
  const canReopen = useCan("decide");

  return (
    <Dialog
      title={`${outcome === "approved" ? "Approved" : "Changes requested on"} version ${version}`}
      description={`Closed by ${by.name}, ${timeAgo(at)}. ${delivered ? "The agent has received it." : "No agent has received it yet."}`}
      size="medium"
      onClose={onClose}
      footer={
        <>
          {canReopen && (
            <Button icon={RotateCcw} busy={reopen.busy} onClick={() => reopen.run()}>
              Reopen
            </Button>
          )}
          {sent.data && <CopyButton text={sent.data.feedback} />}
        </>
      }
    >
      <Round />
      <ErrorNotice error={reopen.error ?? sent.error} />
      <FeedbackText label="What was sent" text={sent.data?.feedback} />
    </Dialog>
  );
}
