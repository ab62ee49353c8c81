/** What has left or entered a review in a link, as a map from each key to its entry's id. */
import sql from "sql-template-tag";
import { db } from "@/lib/db/client";
import { query } from "@/lib/db/query";

export async function readSharedEntries(reviewId: string): Promise<Map<string, string>> {
  const rows = await db().SharedEntry.where({ reviewId }).select("key", "entryId").all();
  return new Map(rows.map(({ key, entryId }) => [key, entryId]));
}

/** Two arrays in one statement: a parameter for each value takes far longer, for thousands of rows. */
export async function recordSharedEntries(
  reviewId: string,
  keys: ReadonlyMap<string, string>,
): Promise<void> {
  if (keys.size === 0) return;
  await query(sql`
    INSERT INTO "SharedEntry" ("reviewId", key, "entryId")
    SELECT ${reviewId}, * FROM unnest(${[...keys.keys()]}::text[], ${[...keys.values()]}::text[])
    ON CONFLICT DO NOTHING`);
}
