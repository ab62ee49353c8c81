import type { ReactNode } from "react";
import { ConfirmDialog } from "../ui/confirm-dialog";
import type { AccountDialog } from "./account-controls";
import { InviteDialog } from "./invite-dialog";
import { NewWorkspaceDialog } from "./new-workspace-dialog";
import { signOutHere } from "./sign-out";

export function AccountDialogs(props: { open: AccountDialog; onClose: () => void }): ReactNode {
  const { open, onClose } = props;
  if (open === "invite") return <InviteDialog onClose={onClose} />;
  if (open === "new-workspace") return <NewWorkspaceDialog onClose={onClose} />;
  return (
    <ConfirmDialog
      title="Sign out and lose unsaved notes?"
      confirmLabel="Sign out"
      onConfirm={signOutHere}
      onClose={onClose}
    >
      This browser holds notes that are half written or have not reached the server, and signing out
      deletes them. To keep them, open their reviews while online first.
    </ConfirmDialog>
  );
}
