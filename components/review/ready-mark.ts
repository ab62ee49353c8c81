import { useEffect } from "react";
import { useStore } from "../ui/use-store";
import { useReview } from "./session";

const MARK = "planroom:ready";

/**
 * Marks the moment when the text and every note are on screen, then opens the thread that the
 * address names. The document calls it, since only that knows when it is `painted`.
 */
export function useReadyMark(painted: boolean): void {
  const session = useReview();
  const ready = useStore(session.discussion, ({ complete }) => complete) && painted;

  useEffect(() => {
    if (!ready || performance.getEntriesByName(MARK).length > 0) return;
    const linked = new URLSearchParams(location.search).get("thread");
    if (linked) session.reveal(linked);
    // A timer set in a frame's callback runs once that frame is painted.
    const frame = requestAnimationFrame(() => setTimeout(() => performance.mark(MARK)));
    return () => cancelAnimationFrame(frame);
  }, [session, ready]);
}
