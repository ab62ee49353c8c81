import { type Actor, identityOf } from "@/lib/access/actor";
import { authorizeReview } from "@/lib/access/policy";
import type { ReplyEntry } from "@/lib/model/entry";
import { orderedId } from "@/lib/model/id";
import { writeEntries } from "@/lib/sync/entries";
import { requireText } from "./draft";
import type { AnnotationReply } from "./present-annotation";
import { noSuchNote, readAnnotation, readDiscussion, threadWith } from "./read-threads";

type NewReply = Pick<ReplyEntry, "text" | "images" | "mentions"> & { id: string; threadId: string };

export async function addReply(
  actor: Actor,
  { id, threadId, ...message }: NewReply,
): Promise<AnnotationReply> {
  const { review } = await authorizeReview(actor, "comment", id);
  requireText(message);
  const thread = threadWith(await readDiscussion(actor, id), threadId).id;
  const identity = identityOf(actor);
  const stamp = { id: orderedId(), author: identity.id, createdAt: Date.now() };

  await writeEntries(id, identity, (entries) => {
    if (!entries.has(thread)) throw noSuchNote(thread);
    return { put: [{ kind: "reply", thread, ...message, ...stamp }] };
  });
  return readAnnotation(actor, review, thread);
}
