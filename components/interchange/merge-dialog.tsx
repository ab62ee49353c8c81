import { FileUp } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api } from "@/lib/api/client";
import { plural } from "@/lib/model/plural";
import { isProblem } from "@/lib/model/problem";
import type { ImportSummary } from "@/lib/reviews/interchange/import-summary";
import { readTextFile } from "../home/read-file";
import { pickFiles } from "../images/pick-files";
import type { ReviewDialogProps } from "../review/dialogs";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { Field, Textarea } from "../ui/field";
import { ErrorNotice, Notice } from "../ui/notice";
import { toast, toastError } from "../ui/toast";
import { useAction } from "../ui/use-action";
import { importAsReview } from "./import-as-review";
import { MergeSummary, newThings } from "./merge-summary";

type Step =
  | { name: "paste" }
  | { name: "confirm"; summary: ImportSummary }
  | { name: "different"; reason: string };

const LABELS = { paste: "Continue", confirm: "Merge", different: "Import as a new review" };

export function MergeDialog({ reviewId: id, onClose }: ReviewDialogProps): ReactNode {
  const [shareUrl, setShareUrl] = useState("");
  const [step, setStep] = useState<Step>({ name: "paste" });

  const next = useAction(async () => {
    if (step.name === "different") return importAsReview(shareUrl);
    try {
      const preview = step.name === "paste";
      const summary = await api("POST /reviews/:id/imports", { id, shareUrl, preview });
      if (preview) return setStep({ name: "confirm", summary });
      toast(`Merged ${newThings(summary) || plural(0, "note")}.`);
      onClose();
    } catch (error) {
      if (!isProblem(error) || error.code !== "conflict") throw error;
      setStep({ name: "different", reason: error.message });
    }
  });

  function chooseFile(): void {
    pickFiles({ accept: ".json,.txt" }, ([file]) =>
      readTextFile(file).then(setShareUrl, toastError),
    );
  }

  const nothingNew = step.name === "confirm" && !newThings(step.summary);
  return (
    <Dialog
      title="Merge a share link"
      description="Adds the notes that this review does not have yet, marked as imported."
      onClose={onClose}
      footer={
        <>
          {step.name === "paste" ? (
            <Button variant="ghost" icon={FileUp} onClick={chooseFile} className="mr-auto">
              Choose a file
            </Button>
          ) : (
            <Button onClick={() => setStep({ name: "paste" })}>Back</Button>
          )}
          <Button
            variant="primary"
            disabled={!shareUrl.trim()}
            busy={next.busy}
            onClick={nothingNew ? onClose : () => next.run()}
          >
            {nothingNew ? "Done" : LABELS[step.name]}
          </Button>
        </>
      }
    >
      {step.name === "paste" && (
        <Field label="Share link" hint="From Plannotator or Planroom, long or short.">
          {(control) => (
            <Textarea
              {...control}
              autoFocus
              rows={4}
              spellCheck={false}
              value={shareUrl}
              onChange={(event) => setShareUrl(event.target.value)}
              className="font-mono break-all"
            />
          )}
        </Field>
      )}
      {step.name === "confirm" && <MergeSummary summary={step.summary} />}
      {step.name === "different" && <Notice tone="warning">{step.reason}</Notice>}
      <ErrorNotice error={next.error} />
    </Dialog>
  );
}
