import sql, { type Sql } from "sql-template-tag";
import type { Actor } from "@/lib/access/actor";
import { authorizeAccount } from "@/lib/access/policy";
import { openToSql } from "@/lib/access/standing";
import { publish } from "@/lib/db/bus";
import { query } from "@/lib/db/query";
import { headline, pathOf, readNews, type Reason } from "./news";

const PAGE = 50;

export interface InboxItem {
  id: string;
  reason: Reason;
  at: string;
  read: boolean;
  headline: string;
  title: string;
  /** The start of the note or reply. */
  text?: string;
  path: string;
}

/** A user's notifications `n`, leaving out reviews that they can no longer see. */
function visibleTo(userId: string): Sql {
  return sql`"Notification" n
    JOIN "Review" r ON r.id = n."reviewId" AND r."deletedAt" IS NULL
    JOIN "Membership" m ON m."workspaceId" = r."workspaceId" AND m."userId" = n."userId"
    WHERE n."userId" = ${userId} AND ${openToSql(sql`n."userId"`)}`;
}

/** Newest first. `filter` is a condition on `"Notification" n`. */
export async function readItems(
  userId: string,
  filter: Sql,
  limit: number | null = null,
): Promise<InboxItem[]> {
  const rows = await query<{ eventId: string; reason: Reason; read: boolean }>(sql`
    SELECT n."eventId", n.reason, n."readAt" IS NOT NULL AS read
    FROM ${visibleTo(userId)} AND ${filter}
    ORDER BY n."eventId" DESC LIMIT ${limit}`);
  const allNews = await readNews(rows.map(({ eventId }) => eventId));
  return rows.flatMap(({ eventId, reason, read }) => {
    const news = allNews.get(eventId);
    if (!news) return [];
    return {
      id: eventId,
      reason,
      at: news.at.toISOString(),
      read,
      headline: headline(news, reason),
      title: news.title,
      text: news.detail.text,
      path: pathOf(news),
    };
  });
}

/** Over all of the user's workspaces. */
export async function readInbox(
  actor: Actor,
  before?: string,
): Promise<{ items: InboxItem[]; nextCursor: string | null }> {
  const { userId } = authorizeAccount(actor);
  const filter = before ? sql`n."eventId" < ${BigInt(before)}` : sql`true`;
  const items = await readItems(userId, filter, PAGE + 1);
  return { items: items.slice(0, PAGE), nextCursor: items[PAGE] ? items[PAGE - 1]!.id : null };
}

export async function countUnread(userId: string): Promise<number> {
  const [row] = await query<{ count: number }>(sql`
    SELECT count(*)::int FROM ${visibleTo(userId)} AND n."readAt" IS NULL`);
  return row!.count;
}

/** One item, or with `andOlder` all up to it, so that one which has just arrived stays unread. */
export async function markRead(
  actor: Actor,
  { id, andOlder }: { id: string; andOlder?: boolean },
): Promise<void> {
  const { userId } = authorizeAccount(actor);
  await setRead(userId, andOlder ? sql`"eventId" <= ${id}` : sql`"eventId" = ${id}`);
}

/** What a review's page tells at a glance. A request, a mention or a reply is easily missed there. */
export function markStatusRead(userId: string, reviewId: string): Promise<void> {
  return setRead(userId, sql`"reviewId" = ${reviewId} AND reason IN ('version', 'decision')`);
}

async function setRead(userId: string, which: Sql): Promise<void> {
  const changed = await query(sql`
    UPDATE "Notification" SET "readAt" = now(), "mailAt" = NULL
    WHERE "userId" = ${userId} AND "readAt" IS NULL AND ${which} RETURNING id`);
  if (changed.length > 0) publish("inbox", userId);
}
