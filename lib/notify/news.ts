/** An event as people are told of it. It is read when told, so it never outlives an erasure. */
import sql from "sql-template-tag";
import { query } from "@/lib/db/query";
import type { AuthorIdentity } from "@/lib/model/entry";

export const REASONS = ["requested", "mention", "reply", "version", "decision"] as const;
export type Reason = (typeof REASONS)[number];

/** The parts of an event's `detail` that notifications use. */
export interface EventDetail {
  thread?: string;
  text?: string;
  mentions?: string[];
  reviewers?: { id: string; name: string }[];
  version?: number;
  outcome?: "approved" | "changes-requested";
}

export interface News {
  type: string;
  at: Date;
  detail: EventDetail;
  by: AuthorIdentity | null;
  reviewId: string;
  title: string;
}

export async function readNews(eventIds: string[]): Promise<Map<string, News>> {
  const rows = await query<News & { id: string }>(sql`
    SELECT e.id, e.type, e.at, coalesce(e.detail, '{}') AS detail, e."reviewId", r.title,
           coalesce(e.detail->'by', a.value->'profile') AS by
    FROM "Event" e
    JOIN "Review" r ON r.id = e."reviewId"
    LEFT JOIN "Entry" a ON a."reviewId" = r.id AND a.id = 'author:' || e."actorId"
    WHERE e.id = ANY(${eventIds})`);
  return new Map(rows.map((row) => [row.id, row]));
}

export function nameOf({ by }: News): string {
  const name = by?.name ?? "Someone";
  return !by || by.kind === "member" ? name : `${name} (${by.kind})`;
}

/** A sentence that the review's title completes. */
export function headline(news: News, reason: Reason): string {
  const { version, outcome } = news.detail;
  const who = nameOf(news);
  switch (reason) {
    case "requested":
      return `${who} asked you to review`;
    case "mention":
      return `${who} mentioned you in`;
    case "reply":
      return `${who} replied in`;
    case "version":
      return news.type === "round.reopened"
        ? `${who} reopened version ${version} of`
        : `${who} added version ${version} of`;
    case "decision":
      // Whoever closed the round need not have agreed with its outcome.
      return outcome === "approved"
        ? `The team approved version ${version} of`
        : `The team requested changes to version ${version} of`;
  }
}

export function pathOf({ reviewId, detail: { thread } }: News): string {
  return `/r/${reviewId}${thread ? `?${new URLSearchParams({ thread })}` : ""}`;
}
