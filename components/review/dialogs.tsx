import { type ReactNode } from "react";
import { onDemand, usePreload } from "../ui/on-demand";
import type { ReviewState } from "@/lib/reviews/review-state";
import { toaster } from "../ui/toast";
import { useStore } from "../ui/use-store";
import { useReview } from "./session";

export interface ReviewDialogProps {
  reviewId: string;
  review: ReviewState;
  onClose: () => void;
}

const dialog = onDemand<ReviewDialogProps>;

/** None of them is in the first view. */
const DIALOGS = {
  threads: dialog(async () => (await import("../threads/thread-list-dialog")).ThreadListDialog),
  shortcuts: dialog(async () => (await import("./shortcuts-dialog")).ShortcutsDialog),
  decision: dialog(async () => (await import("../decision/decision-dialog")).DecisionDialog),
  feedback: dialog(async () => (await import("../decision/feedback-dialog")).FeedbackDialog),
  details: dialog(async () => (await import("../history/details-dialog")).DetailsDialog),
  timeline: dialog(async () => (await import("../history/timeline-dialog")).TimelineDialog),
  access: dialog(async () => (await import("../account/access-dialog")).AccessDialog),
  "share-link": dialog(
    async () => (await import("../interchange/share-link-dialog")).ShareLinkDialog,
  ),
  merge: dialog(async () => (await import("../interchange/merge-dialog")).MergeDialog),
  download: dialog(async () => (await import("../interchange/download-dialog")).DownloadDialog),
  images: dialog(async () => (await import("../images/review-images-dialog")).ReviewImagesDialog),
  "new-version": dialog(
    async () => (await import("../versions/new-version-dialog")).NewVersionDialog,
  ),
  "source-diff": dialog(
    async () => (await import("../versions/source-diff-dialog")).SourceDiffDialog,
  ),
  "accept-edits": dialog(
    async () => (await import("../versions/accept-edits-dialog")).AcceptEditsDialog,
  ),
  "accept-edit": dialog(
    async () => (await import("../versions/accept-edits-dialog")).AcceptEditDialog,
  ),
  "erase-version": dialog(async () => (await import("./erase-version-dialog")).EraseVersionDialog),
};

export type DialogName = keyof typeof DIALOGS;

export function Dialogs(): ReactNode {
  const session = useReview();
  const name = useStore(session.dialog);
  usePreload(DIALOGS.threads);
  usePreload(toaster);
  if (!name) return null;
  const Open = DIALOGS[name];
  return (
    <Open
      reviewId={session.id}
      review={session.state.get()}
      onClose={() => session.dialog.set(null)}
    />
  );
}
