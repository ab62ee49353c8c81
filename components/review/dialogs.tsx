import { type ComponentType, lazy, type ReactNode, Suspense } from "react";
import { useStore } from "../ui/use-store";
import { useReview } from "./session";

export interface ReviewDialogProps {
  reviewId: string;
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
  "erase-version": load("EraseVersionDialog", () => import("./erase-version-dialog")),
};

export type DialogName = keyof typeof DIALOGS;

export function Dialogs(): ReactNode {
  const { id, dialog } = useReview();
  const name = useStore(dialog);
  const Open = name && DIALOGS[name];
  return <Suspense>{Open && <Open reviewId={id} onClose={() => dialog.set(null)} />}</Suspense>;
}
