import { Archive, ArchiveRestore, Ellipsis, History, MailOpen, Tags, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button, IconButton } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { Menu, type MenuGroup } from "@/components/ui/menu";
import { toast, toastError } from "@/components/ui/toast";
import { api } from "@/lib/api/client";
import type { ListedReview } from "@/lib/reviews/record/listed-review";
import { DetailsDialog } from "../history/details-dialog";
import { TimelineDialog } from "../history/timeline-dialog";

interface RowActionsProps {
  review: ListedReview;
  binned: boolean;
  onChanged: () => void;
}

export function RowActions({ review, binned, onChanged }: RowActionsProps): ReactNode {
  const { id, title, archived, can } = review;
  const [dialog, setDialog] = useState<"details" | "timeline" | "erase">();
  function close(): void {
    setDialog(undefined);
    onChanged();
  }

  function act(request: Promise<unknown>, done?: string, undo?: () => Promise<unknown>): void {
    request.then(() => {
      onChanged();
      if (done) toast(done, { action: undo && { label: "Undo", onClick: () => act(undo()) } });
    }, toastError);
  }
  const restore = (): Promise<unknown> => api("POST /reviews/:id/restore", { id });
  const archive = (archived: boolean): Promise<unknown> =>
    api("PATCH /reviews/:id", { id, archived });

  const groups = (): MenuGroup[] => [
    {
      items: [
        { label: "Timeline", icon: History, onSelect: () => setDialog("timeline") },
        review.unread && {
          label: "Mark as read",
          icon: MailOpen,
          onSelect: () => act(api("POST /reviews/:id/seen", { id, version: review.version })),
        },
        can.includes("organise") && {
          label: "Title and tags…",
          icon: Tags,
          onSelect: () => setDialog("details"),
        },
        can.includes("organise") && {
          label: archived ? "Unarchive" : "Archive",
          icon: archived ? ArchiveRestore : Archive,
          onSelect: () =>
            act(archive(!archived), archived ? "Unarchived." : "Archived.", () =>
              archive(archived),
            ),
        },
      ],
    },
    {
      items: [
        can.includes("delete") && {
          label: "Move to the bin",
          icon: Trash2,
          danger: true,
          onSelect: () => act(api("DELETE /reviews/:id", { id }), "Moved to the bin.", restore),
        },
      ],
    },
  ];

  return (
    <>
      {binned ? (
        <>
          <Button size="small" onClick={() => act(restore(), "Restored.")}>
            Restore
          </Button>
          <IconButton icon={Trash2} label="Erase for good" onClick={() => setDialog("erase")} />
        </>
      ) : (
        <Menu
          groups={groups}
          trigger={<IconButton icon={Ellipsis} label={`Actions for ${title}`} />}
        />
      )}
      {dialog === "timeline" && <TimelineDialog reviewId={id} onClose={close} />}
      {dialog === "details" && <DetailsDialog review={review} onClose={close} />}
      {dialog === "erase" && (
        <ConfirmDialog
          title="Erase this review?"
          confirmLabel="Erase for good"
          onConfirm={() => api("DELETE /bin/:id", { id })}
          onClose={close}
        >
          “{title}” is erased with its versions, notes and history. This cannot be undone.
        </ConfirmDialog>
      )}
    </>
  );
}
