/** The notes and replies that search covers, read from the rows that each room's commit writes. */
import sql, { type Sql } from "sql-template-tag";
import { query } from "@/lib/db/query";
import type { Entry } from "@/lib/model/entry";
import { withoutUncleared } from "../../guest-text";

export interface Comment {
  id: string;
  threadId: string;
  text: string;
  /** If a guest wrote it: its entry and the guest's own, which tell whether agents may read it. */
  guestEntries: Entry[] | null;
}

const PAGE_SIZE = 500;

/** Selects `Comment`s from `"Entry" e`. A reply is gone with its thread, though its row stays. */
export function commentsSql(where: Sql): Sql {
  return sql`
    SELECT e.id, coalesce(e.value->>'thread', e.id) AS "threadId",
      concat_ws(E'\n', e.value->>'text', e.value->>'suggestedCode') AS text,
      (SELECT jsonb_build_array(e.value, a.value) FROM "Entry" a
        WHERE a."reviewId" = e."reviewId" AND a.id = 'author:' || e.author
          AND a.value->'profile'->>'kind' = 'guest') AS "guestEntries"
    FROM "Entry" e
    WHERE ${where} AND (e.kind IN ('annotation', 'code-annotation') OR (e.kind = 'reply' AND
      (SELECT true FROM "Entry" t WHERE t."reviewId" = e."reviewId" AND t.id = e.value->>'thread')))
    ORDER BY e.id`;
}

export async function* pagesOfComments(reviewId: string): AsyncGenerator<Comment[]> {
  for (let after = ""; ;) {
    const comments = commentsSql(sql`e."reviewId" = ${reviewId} AND e.id > ${after}`);
    const page = await query<Comment>(sql`${comments} LIMIT ${PAGE_SIZE}`);
    yield page;
    if (page.length < PAGE_SIZE) return;
    after = page.at(-1)!.id;
  }
}

/** `guestComments` are those by guests that no member has passed on to agents. */
export async function bySource(
  reviewId: string,
  all: Comment[],
): Promise<Record<"comments" | "guestComments", Comment[]>> {
  const entries = all.flatMap(({ guestEntries }) => guestEntries ?? []);
  const cleared = new Set((await withoutUncleared(reviewId, entries)).map(({ id }) => id));
  const isOpen = ({ id, guestEntries }: Comment): boolean => !guestEntries || cleared.has(id);
  return { comments: all.filter(isOpen), guestComments: all.filter((one) => !isOpen(one)) };
}
