import type { ReactNode } from "react";
import { api } from "@/lib/api/client";
import { ConfirmDialog } from "../ui/confirm-dialog";
import type { ReviewDialogProps } from "./dialogs";
import { useReview } from "./session";

export function EraseVersionDialog({ onClose }: ReviewDialogProps): ReactNode {
  const { id, version } = useReview();
  return (
    <ConfirmDialog
      title={`Erase version ${version} for good?`}
      confirmLabel="Erase"
      onConfirm={() => api("POST /reviews/:id/versions/:version/erasure", { id, version })}
      onClose={onClose}
    >
      This is for a pasted secret. The version’s text, and quotes from it, leave the review, its
      history, search and decisions, and nobody can bring them back. Other versions stay as they
      are.
    </ConfirmDialog>
  );
}
