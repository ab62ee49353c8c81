/** Works out which of a link's notes a review lacks, and the entries that would add them. */
import { z } from "zod";
import type { AuthorIdentity, Entry } from "@/lib/model/entry";
import { SERVER, serverEntryId } from "@/lib/model/entry-key";
import { orderedId } from "@/lib/model/id";
import { digest } from "@/lib/share/keys";
import type { SharedThread } from "@/lib/share/shared-review";
import type { OpenedLink } from "./tasks";

export const ImportSummary = z.object({
  /** Notes that are new to the review, and those that it already has. */
  added: z.int(),
  skipped: z.int(),
  /** The version that the link was made on. */
  version: z.int(),
  /** New replies, and new images on the review as a whole. */
  replies: z.int(),
  images: z.int(),
  /** Among the added notes. */
  ambiguous: z.int(),
  unplaced: z.int(),
  /** Who wrote what is new. */
  authors: z.array(z.string().nullable()),
});
export type ImportSummary = z.infer<typeof ImportSummary>;

export interface Importing {
  link: OpenedLink;
  version: number;
  sponsor: { id: string; name: string };
  /** From a key to its entry, for all that has been in a link of this review. */
  known: ReadonlyMap<string, string>;
}

export interface StagedImport {
  authors: AuthorIdentity[];
  put: Entry[];
  /** From a key to its entry, for those in `put`. */
  keys: Map<string, string>;
  summary: ImportSummary;
}

export function stageImport(
  { link, version, sponsor, known }: Importing,
  entries: ReadonlyMap<string, Entry>,
): StagedImport {
  // `known` is written after the room, so another import of this link may not be in it yet.
  const held = new Map(known);
  const heldImages = new Set<string>();
  for (const entry of entries.values()) {
    if ("importKey" in entry && entry.importKey) held.set(entry.importKey, entry.id);
    if (entry.kind === "image") heldImages.add(entry.image.path);
  }

  const authors = new Map<string | null, AuthorIdentity>();
  /** The id is derived, never read from the link, so no link can write as anyone real. */
  function authorFor(name: string | null): string {
    if (!authors.has(name)) {
      const id = `imported.${digest(sponsor.id, name)}`;
      authors.set(name, { id, kind: "imported", name, sponsor });
    }
    return authors.get(name)!.id;
  }

  const put: Entry[] = [];
  const keys = new Map<string, string>();
  function newId(key: string): string {
    keys.set(key, orderedId());
    return keys.get(key)!;
  }

  const noteTime = createClock();
  function addThread({ note, resolved }: SharedThread, importKey: string): string {
    const id = newId(importKey);
    const own = { id, author: authorFor(note.author), version, importKey };
    put.push(
      note.kind === "annotation"
        ? { ...note, ...own, createdA: noteTime(note.createdA) }
        : { ...note, ...own, createdAt: noteTime(note.createdAt) },
    );
    // Only here: a link cannot resolve a thread that the review already has.
    if (resolved) {
      const stamp = { by: authorFor(resolved.by), at: Math.min(resolved.at, Date.now()) };
      const state = { id: serverEntryId("thread-state", id), thread: id, resolved: stamp };
      put.push({ ...state, kind: "thread-state", author: SERVER });
    }
    return id;
  }

  link.threads.forEach((shared, index) => {
    const { key, replies: replyKeys } = link.keys.threads[index]!;
    const thread = held.get(key) ?? addThread(shared, key);
    // What was deleted or erased here stays so.
    if (held.has(key) && !entries.has(thread)) return;
    const replyTime = createClock();
    shared.replies.forEach((reply, at) => {
      const importKey = replyKeys[at]!;
      if (held.has(importKey)) return;
      const own = { id: newId(importKey), author: authorFor(reply.author), thread, importKey };
      put.push({ ...reply, ...own, createdAt: replyTime(reply.createdAt) });
    });
  });

  link.images.forEach((image, index) => {
    const key = link.keys.images[index]!;
    if (held.has(key) || heldImages.has(image.path)) return;
    put.push({ kind: "image", id: newId(key), author: authorFor(null), image });
  });

  const staged = { authors: [...authors.values()], put, keys };
  return { ...staged, summary: summarize(staged, link.threads.length, version) };
}

/** Takes a link's times as far as they keep the link's order and are not in the future. */
function createClock(): (claimed: number) => number {
  const now = Date.now();
  let last = 0;
  return (claimed) => (last = Math.min(Math.max(claimed, last), now));
}

function summarize(
  { put, authors }: Pick<StagedImport, "put" | "authors">,
  total: number,
  version: number,
): ImportSummary {
  const count = (kind: Entry["kind"]): number => put.filter((entry) => entry.kind === kind).length;
  const notes = put.filter((entry) => entry.kind === "annotation");
  const added = notes.length + count("code-annotation");
  const writers = new Set(put.filter(({ kind }) => kind !== "image").map(({ author }) => author));
  return {
    added,
    skipped: total - added,
    version,
    replies: count("reply"),
    images: count("image"),
    ambiguous: notes.filter((note) => note.ambiguous).length,
    unplaced: notes.filter((note) => !note.range && note.type !== "GLOBAL_COMMENT").length,
    authors: authors.filter(({ id }) => writers.has(id)).map(({ name }) => name),
  };
}
