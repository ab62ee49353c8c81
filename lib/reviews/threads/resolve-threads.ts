import type { Actor } from "@/lib/access/actor";
import { authorizeReview } from "@/lib/access/policy";
import type { Review } from "@/lib/db/rows";
import type { AnnotationReply } from "./present-annotation";
import { readAnnotation } from "./read-threads";
import { updateThreadStates } from "./thread-state";

/** Resolves or reopens all of them, or none. Reopening also takes back an acceptance. */
export async function resolveThreads(
  actor: Actor,
  { id, threadIds, resolved }: { id: string; threadIds: string[]; resolved: boolean },
): Promise<Review> {
  const { review } = await authorizeReview(actor, "resolve", id);
  await updateThreadStates(actor, id, threadIds, (state, stamp) => {
    if (resolved) return { resolved: stamp, ...state };
    const { resolved: _resolved, accepted: _accepted, ...open } = state;
    return open;
  });
  return review;
}

export async function resolveThread(
  actor: Actor,
  { id, threadId, resolved }: { id: string; threadId: string; resolved: boolean },
): Promise<AnnotationReply> {
  const review = await resolveThreads(actor, { id, threadIds: [threadId], resolved });
  return readAnnotation(actor, review, threadId);
}
