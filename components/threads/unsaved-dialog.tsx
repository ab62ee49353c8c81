import type { ReactNode } from "react";
import type { AuthoredEntry } from "@/lib/model/entry";
import { useReview } from "../review/session";
import { Button } from "../ui/button";
import { CopyButton } from "../ui/copy-button";
import { Dialog } from "../ui/dialog";
import { useStore } from "../ui/use-store";
import type { Draft } from "./drafts";

function asText(entry: Draft): string {
  const quote = "originalText" in entry && entry.originalText && `> ${entry.originalText}`;
  const code = "suggestedCode" in entry && entry.suggestedCode;
  return [quote, entry.text, code].filter(Boolean).join("\n");
}

function hasText(entry: AuthoredEntry): entry is Draft {
  return entry.kind !== "reaction" && entry.kind !== "image";
}

/** Text that the server refused, or that a restore from backup lost. */
export function UnsavedDialog(): ReactNode {
  const { room, drafts, state } = useReview();
  const entries = useStore(room.unsaved).filter(hasText);
  const { can, version } = useStore(state);
  const text = entries.map(asText).join("\n\n");
  const restorable = entries.filter((entry) => entry.kind === "reply" || entry.version <= version);

  // A lost reaction is not worth a dialog.
  if (entries.length === 0) return null;

  function addAgain(): void {
    room.dismissUnsaved();
    for (const entry of restorable) room.put(entry);
  }

  return (
    <Dialog
      title="Some of your notes are not on the server"
      description="The server refused them, or it was restored from a backup made before you wrote them."
      size="medium"
      // Only the button below lets go of the text: closing keeps it as drafts.
      onClose={() => {
        for (const entry of entries) drafts.start(entry);
        room.dismissUnsaved();
      }}
      footer={
        <>
          <Button variant="ghost" onClick={() => room.dismissUnsaved()}>
            Discard
          </Button>
          <CopyButton text={text} />
          {can.includes("comment") && restorable.length === entries.length && (
            <Button variant="primary" onClick={addAgain}>
              Add them again
            </Button>
          )}
        </>
      }
    >
      <pre
        tabIndex={0}
        className="overflow-y-auto rounded-lg bg-sunken p-3 font-sans whitespace-pre-wrap wrap-anywhere"
      >
        {text}
      </pre>
    </Dialog>
  );
}
