"use client";

import type { ReactNode } from "react";
import { Button } from "./button";
import { Dialog } from "./dialog";
import { ErrorNotice } from "./notice";
import { useAction } from "./use-action";

interface ConfirmDialogProps {
  title: string;
  /** What will be lost. */
  children: ReactNode;
  confirmLabel: string;
  onConfirm: () => Promise<unknown>;
  onClose: () => void;
}

/** Asks before something that cannot be undone. */
export function ConfirmDialog(props: ConfirmDialogProps): ReactNode {
  const { title, children, confirmLabel, onConfirm, onClose } = props;
  const confirm = useAction(() => onConfirm().then(onClose));
  return (
    <Dialog
      title={title}
      description={children}
      onClose={onClose}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button variant="danger" busy={confirm.busy} onClick={() => confirm.run()}>
            {confirmLabel}
          </Button>
        </>
      }
    >
      <ErrorNotice error={confirm.error} />
    </Dialog>
  );
}
