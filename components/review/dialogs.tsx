import { type ComponentType, lazy, type ReactNode, Suspense } from "react";
import type { ReviewState } from "@/lib/reviews/review-state";
import { useStore } from "../ui/use-store";
import { useReview } from "./session";

export interface ReviewDialogProps {
  reviewId: string;
  review: ReviewState;
  onClose: () => void;
}

function load<Name extends string>(
  name: Name,
  module: () => Promise<Record<NoInfer<Name>, ComponentType<ReviewDialogProps>>>,
): ComponentType<ReviewDialogProps> {
  return lazy<ComponentType<ReviewDialogProps>>(async () => ({ default: (await module())[name] }));
}

/** None of them is in the first view. */
const DIALOGS = {
  threads: load("ThreadListDialog", () => import("../threads/thread-list-dialog")),
  shortcuts: load("ShortcutsDialog", () => import("./shortcuts-dialog")),
  decision: load("DecisionDialog", () => import("../decision/decision-dialog")),
  feedback: load("FeedbackDialog", () => import("../decision/feedback-dialog")),
  details: load("DetailsDialog", () => import("../history/details-dialog")),
  timeline: load("TimelineDialog", () => import("../history/timeline-dialog")),
  access: load("AccessDialog", () => import("../account/access-dialog")),
  "share-link": load("ShareLinkDialog", () => import("../interchange/share-link-dialog")),
  merge: load("MergeDialog", () => import("../interchange/merge-dialog")),
  download: load("DownloadDialog", () => import("../interchange/download-dialog")),
  images: load("ReviewImagesDialog", () => import("../images/review-images-dialog")),
  "new-version": load("NewVersionDialog", () => import("../versions/new-version-dialog")),
  "source-diff": load("SourceDiffDialog", () => import("../versions/source-diff-dialog")),
  "accept-edits": load("AcceptEditsDialog", () => import("../versions/accept-edits-dialog")),
  "accept-edit": load("AcceptEditDialog", () => import("../versions/accept-edits-dialog")),
  "erase-version": load("EraseVersionDialog", () => import("./erase-version-dialog")),
};

export type DialogName = keyof typeof DIALOGS;

export function Dialogs(): ReactNode {
  const { id, dialog, state } = useReview();
  const name = useStore(dialog);
  const Open = name && DIALOGS[name];
  return (
    <Suspense>
      {Open && <Open reviewId={id} review={state.get()} onClose={() => dialog.set(null)} />}
    </Suspense>
  );
}
