import clsx from "clsx";
import { ImagePlus } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { api } from "@/lib/api/client";
import type { ImageEntry, ImageRef } from "@/lib/model/entry";
import { useFileDrop } from "../home/use-file-drop";
import type { ReviewDialogProps } from "../review/dialogs";
import { useReview } from "../review/session";
import { canChange } from "../threads/thread-actions";
import { Button } from "../ui/button";
import { ConfirmDialog } from "../ui/confirm-dialog";
import { Dialog } from "../ui/dialog";
import { ErrorNotice } from "../ui/notice";
import { useAction } from "../ui/use-action";
import { useStore } from "../ui/use-store";
import { ImageStrip } from "./image-strip";
import { pickFiles } from "./pick-files";
import { IMAGE_TYPES, uploadImage } from "./upload";

export function ReviewImagesDialog({ reviewId: id, onClose }: ReviewDialogProps): ReactNode {
  const session = useReview();
  const entries = useStore(session.discussion, ({ images }) => images);
  const entryOf = (image: ImageRef): ImageEntry => entries.find((entry) => entry.image === image)!;

  const adding = useAction(async (files: File[]) => {
    for (const file of files) {
      const { attachment, name } = await uploadImage(id, file);
      await api("POST /reviews/:id/images", { id, attachment, name });
    }
  });
  const dragging = useFileDrop(adding.run);
  const paste = useEffectEvent((event: ClipboardEvent) =>
    adding.run([...(event.clipboardData?.files ?? [])]),
  );
  useEffect(() => {
    const listener = (event: ClipboardEvent): void => void paste(event);
    addEventListener("paste", listener);
    return () => removeEventListener("paste", listener);
  }, []);

  const [removing, setRemoving] = useState<ImageEntry>();

  return (
    <Dialog
      title="Images on the review"
      description="They go to the agent with the feedback, apart from any one note."
      size="medium"
      onClose={onClose}
    >
      {entries.length > 0 && (
        <ImageStrip
          images={entries.map(({ image }) => image)}
          canRemove={(image) => canChange(session, entryOf(image))}
          onRemove={(image) => setRemoving(entryOf(image))}
        />
      )}
      <div
        className={clsx(
          "flex flex-col items-center gap-3 rounded-lg border border-dashed p-6 text-muted",
          dragging ? "border-accent bg-accent-soft" : "border-line-strong",
        )}
      >
        Paste or drop images here.
        <Button
          icon={ImagePlus}
          busy={adding.busy}
          onClick={() => pickFiles({ accept: IMAGE_TYPES, multiple: true }, adding.run)}
          className="text-ink"
        >
          Choose images
        </Button>
      </div>
      <ErrorNotice error={adding.error} />
      {removing && (
        <ConfirmDialog
          title="Remove this image?"
          confirmLabel="Remove"
          onConfirm={() =>
            api("DELETE /reviews/:id/entries/:entryId", { id, entryId: removing.id })
          }
          onClose={() => setRemoving(undefined)}
        >
          It leaves the review for everyone.
        </ConfirmDialog>
      )}
    </Dialog>
  );
}
