import type { ReactNode } from "react";
import type { ReviewDialogProps } from "../review/dialogs";
import { useReview } from "../review/session";
import { Dialog } from "../ui/dialog";
import { useStore } from "../ui/use-store";
import { DecidedDialog } from "./decided-dialog";
import { Round } from "./round";
import { VerdictDialog } from "./verdict-dialog";

/** Follows the round: if someone else decides while it is open, it shows their decision. */
export function DecisionDialog({ onClose }: ReviewDialogProps): ReactNode {
  const { status, decision, can } = useStore(useReview().state);
  if (status !== "open" && decision) return <DecidedDialog decision={decision} onClose={onClose} />;
  if (can.includes("give-verdict")) return <VerdictDialog onClose={onClose} />;
  return (
    <Dialog title="Verdicts" onClose={onClose}>
      <Round />
    </Dialog>
  );
}
