import { type Actor, identityOf } from "@/lib/access/actor";
import type { Tx } from "@/lib/db/client";
import { characterStart } from "./character-start";
import type { Description } from "./kinds/rules";

/** Prisma takes a few milliseconds to encode this much, and live rooms wait meanwhile. */
const PIECE_LENGTH = 1_000_000;

interface NewRow {
  reviewId: string;
  number: number;
  content: string;
}

export async function insertVersion(
  tx: Tx,
  actor: Actor,
  { reviewId, number, content }: NewRow,
  { files }: Description,
): Promise<void> {
  const row = { reviewId, number, files, authorId: identityOf(actor).id, authorName: actor.name };
  const whole = content.length <= PIECE_LENGTH;
  await tx.version.createMany({ data: { ...row, content: whole ? content : "" } });
  if (whole) return;

  // The pieces wait in settings of this transaction, which cost no disk and end with it.
  let pieces = 0;
  for (let start = 0; start < content.length;) {
    const end = characterStart(content, start + PIECE_LENGTH);
    const name = `planroom.piece_${++pieces}`;
    await tx.$executeRaw`SELECT set_config(${name}, ${content.slice(start, end)}, true) IS NULL`;
    start = end;
  }
  await tx.$executeRaw`
    UPDATE "Version" SET content = (
      SELECT string_agg(current_setting('planroom.piece_' || n), '' ORDER BY n)
      FROM generate_series(1, ${pieces}::int) n)
    WHERE "reviewId" = ${reviewId} AND number = ${number}`;
}
