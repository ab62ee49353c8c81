import { MessagesSquare } from "lucide-react";
import type { ReactNode } from "react";
import { useReview } from "../review/session";
import { useCan } from "../review/use-can";
import { EmptyState } from "../ui/empty-state";
import { useStore } from "../ui/use-store";

/** What an empty margin says. */
export function EmptyMargin(): ReactNode {
  const { shown, discussion } = useReview();
  const canComment = useCan("comment");
  const isEmpty = useStore(shown, (threads) => threads.length === 0);
  const complete = useStore(discussion, (current) => current.complete);
  const hasHidden = useStore(discussion, ({ threads }) => threads.length > 0);
  if (!isEmpty || !complete) return null;

  return hasHidden ? (
    <EmptyState icon={MessagesSquare} title="No notes to show">
      They are resolved or filtered out. The filter below brings them back.
    </EmptyState>
  ) : (
    <EmptyState icon={MessagesSquare} title="No notes yet">
      {canComment
        ? "Select any text to comment on it, delete it or replace it."
        : "They appear here as reviewers write them."}
    </EmptyState>
  );
}
