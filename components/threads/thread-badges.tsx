import { Check } from "lucide-react";
import type { ReactNode } from "react";
import type { Placement } from "@/lib/model/placement";
import type { PlacedThread } from "@/lib/model/thread";
import type { ReviewState } from "@/lib/reviews/review-state";
import { useReview } from "../review/session";
import { Badge, type Tone } from "../ui/badge";
import { useStore } from "../ui/use-store";

export const FATES: Record<Exclude<Placement["state"], "exact">, { tone: Tone; title: string }> = {
  kept: { tone: "neutral", title: "Its passage has not changed" },
  moved: { tone: "neutral", title: "Its passage is now somewhere else" },
  edited: { tone: "accent", title: "Its passage has been edited" },
  removed: { tone: "danger", title: "Its passage is no longer there" },
  ambiguous: { tone: "warning", title: "Its quote occurs more than once; this is the likeliest" },
  unplaced: { tone: "warning", title: "Its quote was not found" },
};

function missedDecision(
  { status, decision }: ReviewState,
  { note, replies }: PlacedThread,
): boolean {
  return status !== "open" && [note, ...replies].some(({ id }) => !decision?.sent.includes(id));
}

/** What has happened to a thread since it was written. */
export function ThreadBadges({ thread }: { thread: PlacedThread }): ReactNode {
  const { state, version, discussion } = useReview();
  const { note, placement, applied } = thread;
  const resolved = thread.state?.resolved;
  const notSent = useStore(state, (review) => !resolved && missedDecision(review, thread));
  const fate = placement && placement.state !== "exact" && placement.state;

  return (
    <div className="flex flex-wrap gap-1 empty:hidden">
      {resolved && (
        <Badge
          tone="success"
          icon={Check}
          title={`By ${discussion.get().authors.get(resolved.by)?.name}`}
        >
          resolved
        </Badge>
      )}
      {thread.state?.accepted && <Badge tone="success">accepted</Badge>}
      {applied && (
        <Badge tone="success" title="The requested edit has been made">
          applied
        </Badge>
      )}
      {fate && <Badge {...FATES[fate]}>{fate}</Badge>}
      {note.version < version && <Badge>from v{note.version}</Badge>}
      {notSent && (
        <Badge tone="warning" title="Written after the decision. It joins the next round">
          not sent
        </Badge>
      )}
    </div>
  );
}
