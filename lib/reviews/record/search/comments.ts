/** The notes and replies that search covers, read from the rows that each room's commit writes. */
import { db } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";

export interface Comment {
  id: string;
  threadId: string;
  text: string;
  byGuest: boolean;
}

const PAGE_SIZE = 500;

/** Selects `Comment`s from `"Entry" e`. A reply is gone with its thread, though its row stays. */
export function commentsSql(where: Prisma.Sql): Prisma.Sql {
  return Prisma.sql`
    SELECT e.id, coalesce(e.value->>'thread', e.id) AS "threadId",
      concat_ws(E'\n', e.value->>'text', e.value->>'suggestedCode') AS text,
      coalesce((SELECT a.value->'profile'->>'kind' = 'guest' FROM "Entry" a
        WHERE a."reviewId" = e."reviewId" AND a.id = 'author:' || e.author), true) AS "byGuest"
    FROM "Entry" e
    WHERE ${where} AND (e.kind IN ('annotation', 'code-annotation') OR (e.kind = 'reply' AND
      (SELECT true FROM "Entry" t WHERE t."reviewId" = e."reviewId" AND t.id = e.value->>'thread')))
    ORDER BY e.id`;
}

export async function* pagesOfComments(reviewId: string): AsyncGenerator<Comment[]> {
  for (let after = ""; ;) {
    const comments = commentsSql(Prisma.sql`e."reviewId" = ${reviewId} AND e.id > ${after}`);
    const page = await db().$queryRaw<Comment[]>`${comments} LIMIT ${PAGE_SIZE}`;
    yield page;
    if (page.length < PAGE_SIZE) return;
    after = page.at(-1)!.id;
  }
}
