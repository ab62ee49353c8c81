import { type Actor, identityOf } from "@/lib/access/actor";
import { authorizeReview, type ReviewAccess } from "@/lib/access/policy";
import type { Entry, ImageEntry, NoteEntry, ReplyEntry } from "@/lib/model/entry";
import { serverEntryId } from "@/lib/model/entry-key";
import { Problem } from "@/lib/model/problem";
import { isNote } from "@/lib/model/thread";
import { writeEntries } from "@/lib/sync/entries";
import { requireText } from "./draft";
import type { AnnotationReply } from "./present-annotation";
import { noSuchNote, readAnnotation } from "./read-threads";

interface Target {
  id: string;
  /** A note, a reply, or an image on the whole review. */
  entryId: string;
}

export async function editEntry(
  actor: Actor,
  { id, entryId, text, suggestedCode }: Target & { text?: string; suggestedCode?: string },
): Promise<AnnotationReply> {
  const access = await authorizeReview(actor, "comment", id);
  if (text === undefined && suggestedCode === undefined)
    throw new Problem("invalid", "Give the new `text` or `suggestedCode`.");

  await writeEntries(id, identityOf(actor), (entries) => {
    const entry = changeable(actor, access, entries, entryId);
    if (entry.kind === "image") throw new Problem("invalid", "An image has no text to edit.");
    const edited = { ...entry, editedAt: Date.now() };
    if (text !== undefined) edited.text = text;
    if (suggestedCode !== undefined) {
      if (edited.kind !== "code-annotation" || edited.type !== "suggestion")
        throw new Problem("invalid", "Only a suggestion has `suggestedCode`.");
      edited.suggestedCode = suggestedCode;
    }
    requireText(edited);
    return { put: [edited] };
  });
  return readAnnotation(actor, access.review, entryId);
}

export async function deleteEntry(actor: Actor, { id, entryId }: Target): Promise<void> {
  const access = await authorizeReview(actor, "comment", id);
  await writeEntries(id, identityOf(actor), (entries) => ({
    remove: [changeable(actor, access, entries, entryId).id],
  }));
}

/** One's own; or an imported one, for its importer and the review's owner. */
function changeable(
  actor: Actor,
  { can }: ReviewAccess,
  entries: ReadonlyMap<string, Entry>,
  entryId: string,
): NoteEntry | ReplyEntry | ImageEntry {
  const entry = entries.get(entryId);
  if (!entry || !(isNote(entry) || entry.kind === "reply" || entry.kind === "image"))
    throw noSuchNote(entryId);
  const self = identityOf(actor).id;
  if (entry.author === self) return entry;

  const author = entries.get(serverEntryId("author", entry.author));
  if (author?.kind !== "author" || author.profile.kind !== "imported")
    throw new Problem("forbidden", "Only its author can edit or delete a note.");
  if (author.profile.sponsor?.id === self || can("decide")) return entry;
  throw new Problem("forbidden", "Only its importer or the review's owner can change this note.");
}
