import { type Actor, identityOf } from "@/lib/access/actor";
import type { Tx } from "@/lib/db/client";
import type { SharedText } from "@/lib/runtime/shared-text";
import type { Description } from "./describe-text";

interface NewRow {
  reviewId: string;
  number: number;
  content: SharedText;
}

/** The text travels in pieces, since live rooms wait while Prisma encodes one. */
export async function insertVersion(
  tx: Tx,
  actor: Actor,
  { reviewId, number, content }: NewRow,
  { files }: Description,
): Promise<void> {
  // They wait in settings of this transaction, which cost no disk and end with it.
  let pieces = 0;
  for (const piece of content.pieces())
    await tx.execute`SELECT set_config(${`planroom.piece_${++pieces}`}, ${piece}, true) IS NULL`;

  await tx.execute`
    INSERT INTO "Version" ("reviewId", number, "authorId", "authorName", files, content)
    SELECT ${reviewId}, ${number}, ${identityOf(actor).id}, ${actor.name},
      nullif(${JSON.stringify(files ?? null)}, 'null')::jsonb,
      string_agg(current_setting('planroom.piece_' || n), '' ORDER BY n)
    FROM generate_series(1, ${pieces}::int) n`;
}
