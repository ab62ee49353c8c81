import type { Actor } from "@/lib/access/actor";
import { authorizeReview } from "@/lib/access/policy";
import type { Anchor } from "@/lib/model/placement";
import { Problem } from "@/lib/model/problem";
import { KINDS } from "../kinds/rules";
import type { AnnotationReply } from "../threads/present-annotation";
import { readAnnotation, readDiscussion, threadWith } from "../threads/read-threads";
import { updateThreadStates } from "../threads/thread-state";
import { requireContent } from "../version-text";

/** Puts a note on the passage that a reviewer picked. Its anchor and its quote stay as they were. */
export async function placeThread(
  actor: Actor,
  { id, threadId, ...placed }: { id: string; threadId: string } & Anchor,
): Promise<AnnotationReply> {
  const { review } = await authorizeReview(actor, "resolve", id);
  const { note } = threadWith(await readDiscussion(actor, id), threadId);
  if (note.type === "GLOBAL_COMMENT") {
    throw new Problem("invalid", "A comment on the whole review has no passage.");
  }
  if (placed.version < note.version) {
    throw new Problem("invalid", `This note was made on version ${note.version}, which is later.`);
  }

  // Refused just as a new note there would be.
  const { version, ...range } = placed;
  const probe =
    "start" in range
      ? { type: "COMMENT" as const, anchor: range }
      : { type: "comment" as const, ...range };
  await KINDS[review.kind].place(await requireContent(review, version), [probe]);

  await updateThreadStates(actor, id, [threadId], (state) => ({ ...state, placed }));
  return readAnnotation(actor, review, threadId);
}
