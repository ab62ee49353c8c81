import { useEffect, useState } from "react";
import { api, type OutputOf } from "@/lib/api/client";
import { messageOf } from "@/lib/model/problem";
import type { VerdictKind } from "@/lib/reviews/review-state";
import { useReview } from "../review/session";
import { afterSaving } from "../threads/thread-actions";

const TYPING_PAUSE_MS = 250;

interface Preview {
  data?: OutputOf<"POST /reviews/:id/preview">;
  error?: string;
  /** It shows this verdict and this note, or none is wanted. */
  current: boolean;
  reload: () => void;
}

/**
 * The exact text that a decision would send. It does not follow teammates' notes by itself:
 * text could then slip in unseen just before the click. The server refuses a stale one instead.
 */
export function usePreview(wanted: boolean, verdict: VerdictKind, note: string): Preview {
  const session = useReview();
  const [attempt, setAttempt] = useState(0);
  const [answer, setAnswer] = useState<Pick<Preview, "data" | "error"> & { to?: string }>({});
  const question = `${attempt} ${verdict} ${note}`;

  useEffect(() => {
    if (!wanted) return;
    let stale = false;
    const ask = (): void =>
      void afterSaving(session)
        .then(() =>
          api("POST /reviews/:id/preview", { id: session.id, verdict, note: note || undefined }),
        )
        .then(
          (data) => stale || setAnswer({ to: question, data }),
          (error: unknown) => stale || setAnswer({ error: messageOf(error) }),
        );
    const timer = setTimeout(ask, note ? TYPING_PAUSE_MS : 0);
    return () => {
      stale = true;
      clearTimeout(timer);
    };
  }, [session, wanted, verdict, note, question]);

  return {
    ...answer,
    current: !wanted || answer.to === question,
    reload: () => setAttempt(attempt + 1),
  };
}
