import type { Actor } from "@/lib/access/actor";
import { authorizeReview } from "@/lib/access/policy";
import { db } from "@/lib/db/client";
import type { NoteEntry, ReplyEntry } from "@/lib/model/entry";
import { Problem } from "@/lib/model/problem";
import { isNote } from "@/lib/model/thread";
import { readEntries } from "@/lib/sync/entries";
import { clearForAgents } from "../guest-text";
import { noSuchNote } from "./read-threads";

/** A note as the member who accepts it saw it. */
export interface Seen {
  text?: string;
  suggestedCode?: string;
}

/** Passes one note or reply by a guest to agents, without waiting for the owner to send it. */
export async function acceptGuestText(
  actor: Actor,
  { id, entryId, ...seen }: { id: string; entryId: string } & Seen,
): Promise<void> {
  await authorizeReview(actor, "resolve", id);
  const entries = await readEntries(id);
  const entry = entries.find((candidate) => candidate.id === entryId);
  if (!entry || !(isNote(entry) || entry.kind === "reply")) throw noSuchNote(entryId);
  requireAsSeen(entry, seen);
  await clearForAgents(db(), id, entries, [entryId]);
}

export function requireAsSeen(entry: NoteEntry | ReplyEntry, seen: Seen): void {
  const now: Seen = entry;
  const same = (field: keyof Seen): boolean => (now[field] ?? "") === (seen[field] ?? "");
  if (same("text") && same("suggestedCode")) return;
  throw new Problem(
    "conflict",
    `Note ${entry.id} does not read as the text given with it. Read it again before accepting it.`,
  );
}
