/** What has left or entered a review in a link, as a map from each key to its entry's id. */
import { db } from "@/lib/db/client";

export async function readSharedEntries(reviewId: string): Promise<Map<string, string>> {
  const select = { key: true, entryId: true };
  const rows = await db().sharedEntry.findMany({ where: { reviewId }, select });
  return new Map(rows.map(({ key, entryId }) => [key, entryId]));
}

/** Two arrays in one statement: `createMany` takes far longer to build for thousands of rows. */
export async function recordSharedEntries(
  reviewId: string,
  keys: ReadonlyMap<string, string>,
): Promise<void> {
  if (keys.size === 0) return;
  await db().$executeRaw`
    INSERT INTO "SharedEntry" ("reviewId", key, "entryId")
    SELECT ${reviewId}, * FROM unnest(${[...keys.keys()]}::text[], ${[...keys.values()]}::text[])
    ON CONFLICT DO NOTHING`;
}
