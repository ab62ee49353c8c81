import type { ReactNode } from "react";
import { api } from "@/lib/api/client";
import { ConfirmDialog } from "../ui/confirm-dialog";

const REMOVALS = {
  delete: {
    route: "DELETE /reviews/:id/entries/:entryId",
    title: "Delete this imported text?",
    confirmLabel: "Delete",
    children: "It leaves the review for everyone. The timeline records that you deleted it.",
  },
  erase: {
    route: "POST /reviews/:id/entries/:entryId/erasure",
    title: "Erase this for good?",
    confirmLabel: "Erase",
    children:
      "This is for a pasted secret. It leaves the review, its history, search, decisions and notifications, and nobody can bring it back.",
  },
} as const;

interface RemoveDialogProps {
  reviewId: string;
  entryId: string;
  removal: keyof typeof REMOVALS;
  onClose: () => void;
}

/** The two removals that have no undo. */
export function RemoveDialog(props: RemoveDialogProps): ReactNode {
  const { reviewId: id, entryId, removal, onClose } = props;
  const { route, ...wording } = REMOVALS[removal];
  return (
    <ConfirmDialog {...wording} onConfirm={() => api(route, { id, entryId })} onClose={onClose} />
  );
}
