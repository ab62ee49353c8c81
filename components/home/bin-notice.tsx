import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { Notice } from "@/components/ui/notice";
import { toast } from "@/components/ui/toast";
import { api } from "@/lib/api/client";
import { plural } from "@/lib/model/plural";

export function BinNotice({ onEmptied }: { onEmptied: () => void }): ReactNode {
  const [asking, setAsking] = useState(false);
  async function empty(): Promise<void> {
    const { erased } = await api("DELETE /bin", {});
    toast(`Erased ${plural(erased, "review")}.`);
    onEmptied();
  }
  return (
    <>
      <Notice
        actions={
          <Button size="small" onClick={() => setAsking(true)}>
            Empty the bin
          </Button>
        }
      >
        Nobody can open a review while it is in the bin.
      </Notice>
      {asking && (
        <ConfirmDialog
          title="Empty the bin?"
          confirmLabel="Erase for good"
          onConfirm={empty}
          onClose={() => setAsking(false)}
        >
          Every review in the bin is erased with its versions, notes and history, also those that a
          filter hides. This cannot be undone.
        </ConfirmDialog>
      )}
    </>
  );
}
