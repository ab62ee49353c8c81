import { type Actor, identityOf } from "@/lib/access/actor";
import { authorizeReview } from "@/lib/access/policy";
import type { ReactionEntry } from "@/lib/model/entry";
import { orderedId } from "@/lib/model/id";
import { writeEntries } from "@/lib/sync/entries";
import type { AnnotationReply } from "./present-annotation";
import { readAnnotation, readDiscussion, threadWith } from "./read-threads";

/** Sets or clears the actor's reaction. Doing either twice changes nothing. */
export async function react(
  actor: Actor,
  { id, entryId, emoji, on }: { id: string; entryId: string; emoji: string; on: boolean },
): Promise<AnnotationReply> {
  const { review } = await authorizeReview(actor, "comment", id);
  const thread = threadWith(await readDiscussion(actor, id), entryId);
  const identity = identityOf(actor);
  const reaction: ReactionEntry = {
    kind: "reaction",
    id: orderedId(),
    author: identity.id,
    target: entryId,
    emoji,
  };

  await writeEntries(id, identity, (entries) => {
    const given = [...entries.values()]
      .filter((entry) => entry.kind === "reaction")
      .filter((one) => one.author === identity.id && one.target === entryId && one.emoji === emoji);
    if (!on) return { remove: given.map((one) => one.id) };
    return { put: given.length > 0 ? [] : [reaction] };
  });
  return readAnnotation(actor, review, thread.id);
}
