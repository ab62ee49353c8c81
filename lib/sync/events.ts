import { isDeepStrictEqual } from "node:util";
import type { Entry, NoteEntry, ReplyEntry, ThreadStateEntry } from "@/lib/model/entry";
import { isNote } from "@/lib/model/thread";
import type { Change } from "./guard/draft";

export type EntryEventType =
  | `${"note" | "reply" | "image"}.${"added" | "edited" | "deleted"}`
  | `thread.${"resolved" | "reopened" | "accepted" | "placed"}`
  | "entry.erased";

/** Enough to tell what an event was about after its entry has changed or gone. */
export interface EntryEventDetail {
  thread?: string;
  /** The entry's author, where someone else acted: an importer, or the owner. */
  author?: string;
  version?: number;
  type?: NoteEntry["type"];
  /** The start of the text and of the quote: as written, or as they were before a deletion. */
  text?: string;
  quote?: string;
  /** Users whom the entry did not mention before. */
  mentions?: string[];
  /** `text` and `quote` were removed by an erasure. */
  erased?: true;
}

export interface EntryEvent {
  actorId: string;
  type: EntryEventType;
  entryId: string;
  detail: EntryEventDetail;
  notify: boolean;
}

const EXCERPT_LENGTH = 280;

/** What a change adds to the review's timeline. */
export function eventsOf(actorId: string, { before, after }: Change): EntryEvent[] {
  const entry = (after ?? before)!;
  if (isDeepStrictEqual(before, after)) return [];
  if (isNote(entry) || entry.kind === "reply") return [messageEvent(actorId, entry, before, after)];

  const event = (type: EntryEventType, entryId: string, detail: EntryEventDetail): EntryEvent => ({
    actorId,
    type,
    entryId,
    detail,
    notify: false,
  });
  if (entry.kind === "image") {
    const author = entry.author === actorId ? undefined : entry.author;
    return [event(`image.${actionOf(before, after)}`, entry.id, { author })];
  }
  if (entry.kind === "tombstone") return [event("entry.erased", entry.target, {})];
  if (entry.kind !== "thread-state") return [];
  const { thread } = entry;
  return stateChanges(before as ThreadStateEntry, after as ThreadStateEntry).map((type) =>
    event(type, thread, { thread }),
  );
}

function messageEvent(
  actorId: string,
  entry: NoteEntry | ReplyEntry,
  before: Entry | undefined,
  after: Entry | undefined,
): EntryEvent {
  const told = (before as typeof entry | undefined)?.mentions ?? [];
  const mentions = entry.mentions?.filter((user) => !told.includes(user)) ?? [];
  const imported = entry.importKey !== undefined;
  const isReply = entry.kind === "reply";
  return {
    actorId,
    type: `${isReply ? "reply" : "note"}.${actionOf(before, after)}`,
    entryId: entry.id,
    detail: {
      ...(isReply
        ? { thread: entry.thread }
        : {
            thread: entry.id,
            version: entry.version,
            type: entry.type,
            quote: excerpt(entry.originalText),
          }),
      author: entry.author === actorId ? undefined : entry.author,
      text: excerpt(entry.text),
      mentions: mentions.length > 0 ? mentions : undefined,
    },
    notify: !imported && (mentions.length > 0 || (isReply && !before)),
  };
}

function actionOf(before?: Entry, after?: Entry): "added" | "edited" | "deleted" {
  return !before ? "added" : after ? "edited" : "deleted";
}

function stateChanges(before?: ThreadStateEntry, after?: ThreadStateEntry): EntryEventType[] {
  const types: EntryEventType[] = [];
  if (after?.accepted && after.accepted.at !== before?.accepted?.at) types.push("thread.accepted");
  if (after?.resolved && !before?.resolved) types.push("thread.resolved");
  if (before?.resolved && !after?.resolved) types.push("thread.reopened");
  if (after?.placed && !isDeepStrictEqual(after.placed, before?.placed))
    types.push("thread.placed");
  return types;
}

function excerpt(text: string | undefined): string | undefined {
  if (!text || text.length <= EXCERPT_LENGTH) return text || undefined;
  return `${text.slice(0, EXCERPT_LENGTH).replace(/[\ud800-\udbff]$/, "")}…`;
}
