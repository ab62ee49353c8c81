import { or } from "@prisma/orm-postgres/orm-client";
import sql from "sql-template-tag";
import { type Actor, identityOf } from "@/lib/access/actor";
import { db } from "@/lib/db/client";
import { query } from "@/lib/db/query";
import type { Entry } from "@/lib/model/entry";
import { writeEntries } from "@/lib/sync/entries";
import type { EntryEventDetail } from "@/lib/sync/events";
import { imagesOf } from "../threads/images";

/** Deletes the images that the entries `ids` show, or once showed. Call it before they are erased. */
export async function eraseImages(
  actor: Actor,
  reviewId: string,
  entries: Entry[],
  ids: Set<string>,
): Promise<void> {
  const shown = entries.filter(({ id }) => !ids.has(id)).flatMap(imagesOf);
  const paths = new Set(shown.map(({ path }) => path));
  const supplied = entries.filter((entry) => entry.kind === "supplied-image");
  const orphans = supplied.filter(({ path }) => !paths.has(path));
  const inUse = new Set(
    [...shown, ...supplied.filter(({ path }) => paths.has(path))].map(
      ({ attachment }) => attachment,
    ),
  );
  const orphaned = new Set(orphans.map(({ attachment }) => attachment));
  const own = new Set(entries.filter(({ id }) => ids.has(id)).flatMap(uploadsOf));
  const changedAt = await lastChanges(reviewId, ids);

  const uploads = await db()
    .Attachment.where({ reviewId })
    .select("id", "authorId", "createdAt")
    .all();
  const erased = uploads.filter(({ id, authorId, createdAt }) => {
    // Nothing records which images an edit or a deletion took off, so any upload before it may be one.
    const leftBehind = orphaned.has(id) || createdAt <= (changedAt.get(authorId) ?? -Infinity);
    return own.has(`${authorId}/${id}`) || (leftBehind && !inUse.has(id));
  });
  await query(sql`DELETE FROM "Attachment" WHERE id = ANY(${erased.map(({ id }) => id)})`);
  if (orphans.length > 0)
    await writeEntries(reviewId, identityOf(actor), () => ({
      remove: orphans.map(({ id }) => id),
    }));
}

/** Only the author's own: an entry can point at anyone's attachment. */
function uploadsOf(entry: Entry): string[] {
  return imagesOf(entry).map(({ attachment }) => `${entry.author}/${attachment}`);
}

/** By author, when one of these entries of theirs was last edited or deleted. */
async function lastChanges(reviewId: string, ids: Set<string>): Promise<Map<string, Date>> {
  const changes = await db()
    .Event.where({ reviewId })
    .where(({ type }) => or(type.like("%.edited"), type.like("%.deleted")))
    .where(({ entryId }) => entryId.in([...ids]))
    .orderBy(({ at }) => at.asc())
    .all();
  return new Map(
    changes.flatMap(({ actorId, at, detail }) => {
      const { author = actorId, erased } = detail as EntryEventDetail;
      return erased ? [] : [[author, at] as const];
    }),
  );
}
