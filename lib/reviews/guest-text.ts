/** A guest's text reaches an agent only after a member has sent or accepted that exact text. */
import type { Actor } from "@/lib/access/actor";
import { db, type Db } from "@/lib/db/client";
import { insertNew } from "@/lib/db/query";
import type { AuthorIdentity, Entry } from "@/lib/model/entry";
import { readEntries } from "@/lib/sync/entries";
import { digest } from "./digest";

/** The room's entries as this actor may have them. Use it for whatever an agent can fetch. */
export async function readEntriesFor(actor: Actor, reviewId: string): Promise<Entry[]> {
  const entries = await readEntries(reviewId);
  return actor.kind === "agent" ? withoutUncleared(reviewId, entries) : entries;
}

export async function withoutUncleared(reviewId: string, entries: Entry[]): Promise<Entry[]> {
  const guests = guestsIn(entries);
  if (guests.size === 0) return entries;
  const rows = await db().Clearance.where({ reviewId }).select("digest").all();
  const cleared = new Set(rows.map((row) => row.digest));

  const passed = entries.filter((entry) => {
    const guest = guests.get(entry.author);
    return !guest || cleared.has(fingerprint(entry, guest));
  });
  // A guest chose their name too, so it travels only with something of theirs that is cleared.
  const speakers = new Set(passed.map((entry) => entry.author));
  return passed.filter(
    (entry) =>
      entry.kind !== "author" || !guests.has(entry.profile.id) || speakers.has(entry.profile.id),
  );
}

/** Lets agents read those of the entries `ids` that guests wrote, as `entries` has them now. */
export async function clearForAgents(
  tx: Db,
  reviewId: string,
  entries: Entry[],
  ids: string[],
): Promise<void> {
  const guests = guestsIn(entries);
  const chosen = new Set(ids);
  const data = entries.flatMap((entry) => {
    const guest = guests.get(entry.author);
    return guest && chosen.has(entry.id) ? [{ reviewId, digest: fingerprint(entry, guest) }] : [];
  });
  await insertNew(tx.Clearance, data);
}

export function guestsIn(entries: Entry[]): Map<string, AuthorIdentity> {
  const profiles = entries.flatMap((entry) => (entry.kind === "author" ? [entry.profile] : []));
  return new Map(profiles.filter(({ kind }) => kind === "guest").map((one) => [one.id, one]));
}

/** Covers every field, in whatever order the room or the database has them. */
function fingerprint(entry: Entry, guest: AuthorIdentity): string {
  return digest(JSON.stringify([guest.name, entry], withSortedKeys));
}

function withSortedKeys(_key: string, value: unknown): unknown {
  if (!value || typeof value !== "object") return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}
