import { type Actor, identityOf } from "@/lib/access/actor";
import { db } from "@/lib/db/client";
import type { Prisma } from "@/lib/db/generated/client";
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
  const inUse = [...shown, ...supplied.filter(({ path }) => paths.has(path))].flatMap(
    ({ attachment }) => attachment ?? [],
  );

  const leftBehind = [
    ...orphans.map(({ attachment }) => ({ id: attachment })),
    ...(await earlierUploads(reviewId, ids)),
  ];
  const own = entries.filter(({ id }) => ids.has(id)).flatMap(uploadsOf);
  const unused = leftBehind.length > 0 ? [{ id: { notIn: inUse }, OR: leftBehind }] : [];
  await db().attachment.deleteMany({ where: { reviewId, OR: [...own, ...unused] } });
  if (orphans.length > 0)
    await writeEntries(reviewId, identityOf(actor), () => ({
      remove: orphans.map(({ id }) => id),
    }));
}

/** Only the author's own: an entry can point at anyone's attachment. */
function uploadsOf(entry: Entry): Prisma.AttachmentWhereInput[] {
  return imagesOf(entry).flatMap(({ attachment }) =>
    attachment ? [{ id: attachment, authorId: entry.author }] : [],
  );
}

/** Nothing records which images an edit or a deletion took off, so any upload before it may be one. */
async function earlierUploads(
  reviewId: string,
  ids: Set<string>,
): Promise<Prisma.AttachmentWhereInput[]> {
  const changed = [{ type: { endsWith: ".edited" } }, { type: { endsWith: ".deleted" } }];
  const changes = await db().event.findMany({
    where: { reviewId, OR: changed, entryId: { in: [...ids] } },
  });
  return changes.flatMap(({ actorId, at, detail }) => {
    const { author = actorId, erased } = detail as EntryEventDetail;
    return erased ? [] : [{ authorId: author, createdAt: { lte: at } }];
  });
}
