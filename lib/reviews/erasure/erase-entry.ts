import sql from "sql-template-tag";
import { type Actor, identityOf } from "@/lib/access/actor";
import { authorizeReview } from "@/lib/access/policy";
import { query } from "@/lib/db/query";
import { eraseEntries, readEntries } from "@/lib/sync/entries";
import { entryIdsIn, type Material } from "../decisions/material";
import { noSuchNote } from "../threads/read-threads";
import { eraseImages } from "./erase-images";
import { scrub } from "./scrub";

/**
 * Erases a reply, an image, or a note with its replies, even after its author deleted it.
 * If it fails part of the way, running it again finishes the job.
 */
export async function eraseEntry(
  actor: Actor,
  { id, entryId }: { id: string; entryId: string },
): Promise<void> {
  await authorizeReview(actor, "erase", id);
  const entries = await readEntries(id);
  const written = await query<{ entryId: string }>(sql`
    SELECT "entryId" FROM "Event"
    WHERE "reviewId" = ${id} AND type IN ('note.added', 'reply.added', 'image.deleted')
      AND ${entryId} IN ("entryId", detail->>'thread')`);
  const isImage = entries.some((entry) => entry.id === entryId && entry.kind === "image");
  const begun = entries.some((entry) => entry.kind === "tombstone" && entry.target === entryId);
  if (written.length === 0 && !isImage && !begun) throw noSuchNote(entryId);

  const ids = new Set([entryId, ...written.map((event) => event.entryId)]);
  await eraseImages(actor, id, entries, ids);
  await eraseEntries(id, identityOf(actor), [...ids]);
  await scrub(actor, id, (material) =>
    entryIdsIn(material).some((sent) => ids.has(sent)) ? without(material, ids) : undefined,
  );
}

function without({ notes, preface, imageIds }: Material, ids: Set<string>): Material {
  const kept = ({ id }: { id: string }): boolean => !ids.has(id);
  return {
    notes: notes.filter(kept).map((note) => ({ ...note, replies: note.replies?.filter(kept) })),
    preface: { ...preface, images: preface.images?.filter((_, at) => !ids.has(imageIds[at]!)) },
    imageIds: imageIds.filter((id) => !ids.has(id)),
  };
}
