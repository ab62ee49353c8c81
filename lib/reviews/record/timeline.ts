import { z } from "zod";
import sql from "sql-template-tag";
import type { Actor } from "@/lib/access/actor";
import { authorizeReview } from "@/lib/access/policy";
import { db } from "@/lib/db/client";
import { query } from "@/lib/db/query";
import type { Event } from "@/lib/db/rows";
import { AnnotationType } from "@/lib/model/annotation";
import { CodeAnnotationType } from "@/lib/model/code-annotation";
import { type AuthorEntry, AuthorIdentity } from "@/lib/model/entry";
import { serverEntryId } from "@/lib/model/entry-key";
import type { EntryEventType } from "@/lib/sync/events";
import type { ReviewEventDetails } from "../events";
import { Outcome, VerdictKind } from "../review-state";

const PAGE_SIZE = 200;

export type EventType = EntryEventType | keyof ReviewEventDetails;

const Person = z.object({ id: z.string(), name: z.string() });

/** An event has those of these that apply to its type. Parsing drops whatever else is stored. */
const Detail = z
  .object({
    version: z.int(),
    round: z.int(),
    acceptedEdits: z.int(),
    reviewers: z.array(Person),
    reviewer: Person,
    verdict: VerdictKind,
    outcome: Outcome,
    resubmitted: z.boolean(),
    thread: z.string(),
    type: z.enum([...AnnotationType.options, ...CodeAnnotationType.options]),
    /** The start of a note's text and of its quote, as they then stood, or a verdict's note. */
    text: z.string(),
    quote: z.string(),
    erased: z.boolean(),
  })
  .partial();

export const TimelineEvent = z.object({
  id: z.string(),
  /** By the server's clock, in milliseconds. */
  at: z.int(),
  type: z.string() as z.ZodType<EventType, EventType>,
  by: AuthorIdentity,
  /** The note, reply or image that it is about. */
  entryId: z.string().optional(),
  /** Whose note it is, where someone else acted: an importer, or the owner. */
  author: AuthorIdentity.optional(),
  detail: Detail,
});
export type TimelineEvent = z.infer<typeof TimelineEvent>;

export const Timeline = z.object({
  events: z.array(TimelineEvent),
  nextCursor: z.string().nullable(),
});
export type Timeline = z.infer<typeof Timeline>;

type Stored = Omit<Event, "detail"> & { detail: { by?: AuthorIdentity; author?: string } | null };

/** Newest first. */
export async function getTimeline(actor: Actor, id: string, cursor?: string): Promise<Timeline> {
  await authorizeReview(actor, "read", id);
  const rows = (await db()
    .Event.where({ reviewId: id })
    .with((events) => cursor && events.where((row) => row.id.lt(BigInt(cursor))))
    .orderBy(({ id }) => id.desc())
    .limit(PAGE_SIZE + 1)
    .all()) as Stored[];
  const page = rows.slice(0, PAGE_SIZE);
  const identify = await identifierFor(id, page);
  const notes = await verdictNotes(id);

  const events = page.map(({ id, at, type, actorId, entryId, detail }) => ({
    id: String(id),
    at: at.getTime(),
    type: type as EventType,
    by: detail?.by ?? identify(actorId),
    entryId: entryId ?? undefined,
    author: detail?.author ? identify(detail.author) : undefined,
    detail: Detail.parse({ text: notes.get(id), ...detail }),
  }));
  return {
    events: actor.kind === "agent" ? events.map(withoutGuestText) : events,
    nextCursor: rows.length > PAGE_SIZE ? events.at(-1)!.id : null,
  };
}

/** By event. Only a reviewer's last verdict in a round keeps its note. */
async function verdictNotes(reviewId: string): Promise<Map<bigint, string>> {
  const rows = await query<{ id: string; note: string }>(sql`
    SELECT max(e.id) AS id, v.note FROM "Verdict" v JOIN "Event" e USING ("reviewId")
    WHERE "reviewId" = ${reviewId} AND v.note <> '' AND e.type = 'verdict.given'
      AND e."actorId" = v."userId" AND (e.detail->>'round')::int = v."roundNumber"
    GROUP BY v."roundNumber", v."userId", v.note`);
  return new Map(rows.map(({ id, note }) => [BigInt(id), note]));
}

async function identifierFor(
  reviewId: string,
  events: Stored[],
): Promise<(authorId: string) => AuthorIdentity> {
  const ids = new Set(
    events.flatMap(({ actorId, detail }) => [actorId, detail?.author ?? actorId]),
  );
  const entries = await db()
    .Entry.where({ reviewId })
    .where((row) => row.id.in([...ids].map((id) => serverEntryId("author", id))))
    .all();
  const profiles = entries.map(({ value }) => (value as AuthorEntry).profile);
  const known = new Map(profiles.map(({ slot, ...identity }) => [identity.id, identity]));
  // Someone unknown gets the least trust.
  return (id) => known.get(id) ?? { id, kind: "guest", name: null };
}

/** A timeline also holds a guest's earlier wordings, which no member has passed on. */
function withoutGuestText(event: TimelineEvent): TimelineEvent {
  const { by, author } = event;
  if (by.kind !== "guest" && author?.kind !== "guest") return event;
  const { text, quote, thread, ...detail } = event.detail;
  const unnamed = (who: AuthorIdentity): AuthorIdentity =>
    who.kind === "guest" ? { ...who, name: null } : who;
  return { ...event, by: unnamed(by), author: author && unnamed(author), detail };
}
