import type { Entry, ServerEntry } from "./entry";

/** The author of every entry that a server command writes. */
export const SERVER = "server";

export function entryKey(entry: Pick<Entry, "author" | "id">): string {
  return `${entry.author}/${entry.id}`;
}

/** One server entry a subject. Authors' ids hold no colon, so they cannot take one of these. */
export function serverEntryId(kind: ServerEntry["kind"], subject: string): string {
  return `${kind}:${subject}`;
}
