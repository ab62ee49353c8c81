import type { SharedReview } from "./shared-review";

/** Takes a link's times as far as they keep the link's order and are not in the future. */
export function settleTimes({ threads }: SharedReview): void {
  const now = Date.now();
  const clock =
    (last = 0) =>
    (claimed: number): number =>
      (last = Math.min(Math.max(claimed, last), now));

  const noteTime = clock();
  for (const { note, replies, resolved } of threads) {
    if (note.kind === "annotation") note.createdA = noteTime(note.createdA);
    else note.createdAt = noteTime(note.createdAt);
    const replyTime = clock();
    for (const reply of replies) reply.createdAt = replyTime(reply.createdAt);
    if (resolved) resolved.at = Math.min(resolved.at, now);
  }
}
