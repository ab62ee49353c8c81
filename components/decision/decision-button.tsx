import type { ReactNode } from "react";
import type { ReviewState } from "@/lib/reviews/review-state";
import { useReview } from "../review/session";
import { useShortcuts } from "../review/shortcuts";
import { Button } from "../ui/button";
import { useStore } from "../ui/use-store";

/** The label, and what is left of it on a phone. */
function labels({ status, can, verdicts }: ReviewState, userId: string): [string, string] {
  if (status !== "open") return ["See decision", status === "approved" ? "Approved" : "Decided"];
  if (can.includes("decide")) return ["Send to agent", "Send"];
  if (!can.includes("give-verdict")) return ["See verdicts", "Verdicts"];
  return [
    verdicts.some(({ by }) => by.id === userId) ? "Change verdict" : "Give verdict",
    "Verdict",
  ];
}

/** The page's one primary action. */
export function DecisionButton(): ReactNode {
  const { me, state, dialog } = useReview();
  const review = useStore(state);
  const [label, short] = labels(review, me.id);
  const open = (): void => dialog.set("decision");
  useShortcuts("Review", [{ key: "mod+Enter", label, run: open }]);

  const acts = review.status === "open" && review.can.includes("give-verdict");
  return (
    <Button variant={acts ? "primary" : "secondary"} onClick={open}>
      <span className="max-sm:hidden">{label}</span>
      <span className="sm:hidden">{short}</span>
    </Button>
  );
}
