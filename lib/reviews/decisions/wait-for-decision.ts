import type { Actor } from "@/lib/access/actor";
import { onBusReconnect, subscribe } from "@/lib/db/bus";
import { getReview } from "../get-review";
import { isAgentWaiting } from "../read-state";
import { endWaiting, GRACE_MS, markWaiting } from "./agent-waiting";
import { assumeDelivery } from "./delivery";
import { type DecisionReply, readDecision } from "./read-decision";

export const LONGEST_WAIT_SECONDS = 600;

/** How often a wait renews its lease, and asks the policy again. */
const RENEWAL_MS = 20_000;

/** The newest round's decision, or null if that round is still open after `wait` seconds. */
export async function waitForDecision(
  actor: Actor,
  { id, wait }: { id: string; wait: number },
  signal: AbortSignal,
): Promise<DecisionReply | null> {
  const deadline = Date.now() + Math.min(wait, LONGEST_WAIT_SECONDS) * 1000;
  const program = programsUser(actor);
  const changes = watchReview(id, signal);
  let lease: { until: Date; renewAt: number } | undefined;
  try {
    for (;;) {
      const review = await getReview(actor, { id });
      if (signal.aborted) return null;
      if (review.status !== "open") {
        const decision = await readDecision(review);
        if (program === review.ownerId) await assumeDelivery(review);
        return decision;
      }
      const pause = Math.min(deadline - Date.now(), RENEWAL_MS);
      if (pause <= 0) return null;
      if (program && (!lease || lease.renewAt <= Date.now() || !isAgentWaiting(review)))
        lease = { until: await markWaiting(review, pause), renewAt: Date.now() + pause };
      await changes.next(lease ? lease.renewAt - Date.now() : pause);
    }
  } finally {
    changes.stop();
    if (lease) endWaiting(id, lease.until, signal.aborted ? 0 : GRACE_MS);
  }
}

/** Whom a token acts for. A browser is never the agent. */
function programsUser(actor: Actor): string | undefined {
  if (actor.kind === "guest") return undefined;
  return actor.kind === "agent" || actor.credential.kind === "token" ? actor.userId : undefined;
}

/** `next` returns at once if the review may have changed since it last returned. */
function watchReview(
  reviewId: string,
  signal: AbortSignal,
): { next: (timeoutMs: number) => Promise<void>; stop: () => void } {
  let changed = false;
  let resume = (): void => {};
  const wake = (): void => {
    changed = true;
    resume();
  };
  signal.addEventListener("abort", wake);
  const subscriptions = [
    subscribe("review", (id) => id === reviewId && wake()),
    onBusReconnect(wake),
  ];

  return {
    async next(timeoutMs) {
      const timer = setTimeout(wake, timeoutMs);
      if (!changed) await new Promise<void>((resolve) => (resume = resolve));
      clearTimeout(timer);
      changed = false;
    },
    stop() {
      signal.removeEventListener("abort", wake);
      for (const unsubscribe of subscriptions) unsubscribe();
    },
  };
}
