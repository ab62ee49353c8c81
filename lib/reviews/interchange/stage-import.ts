/** Works out which of a link's notes a review lacks, and the entries that would add them. */
import type { AuthorIdentity, Entry } from "@/lib/model/entry";
import { SERVER, serverEntryId } from "@/lib/model/entry-key";
import { orderedId } from "@/lib/model/id";
import { digest } from "@/lib/share/keys";
import type { SharedThread } from "@/lib/share/shared-review";
import type { Portion } from "./tasks";

export interface Importing {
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
}

export function stageImport(
  link: Portion,
  { version, sponsor, known }: Importing,
  entries: ReadonlyMap<string, Entry>,
): StagedImport {
  // `known` is written after the room, so another import of this link may not be in it yet.
  const wanted = new Set(link.keys.threads.flatMap(({ key, replies }) => [key, ...replies]));
  const imported = new Map<string, string>();
  const heldImages = new Set<string>();
  for (const entry of entries.values()) {
    const { importKey = "" } = entry as { importKey?: string };
    if (wanted.has(importKey)) imported.set(importKey, entry.id);
    if (entry.kind === "image") heldImages.add(entry.image.path);
  }
  const held = (key: string): string | undefined => known.get(key) ?? imported.get(key);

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

  function addThread({ note, resolved }: SharedThread, importKey: string): string {
    const id = newId(importKey);
    const own = { id, author: authorFor(note.author), version, importKey };
    put.push({ ...note, ...own });
    // Only here: a link cannot resolve a thread that the review already has.
    if (resolved) {
      const stamp = { by: authorFor(resolved.by), at: resolved.at };
      const state = { id: serverEntryId("thread-state", id), thread: id, resolved: stamp };
      put.push({ ...state, kind: "thread-state", author: SERVER });
    }
    return id;
  }

  link.threads.forEach((shared, index) => {
    const { key, replies: replyKeys } = link.keys.threads[index]!;
    const thread = held(key) ?? addThread(shared, key);
    // What was deleted or erased here stays so.
    if (held(key) && !entries.has(thread)) return;
    shared.replies.forEach((reply, at) => {
      const importKey = replyKeys[at]!;
      if (held(importKey)) return;
      const own = { id: newId(importKey), author: authorFor(reply.author), thread, importKey };
      put.push({ ...reply, ...own });
    });
  });

  link.images.forEach((image, index) => {
    const key = link.keys.images[index]!;
    if (held(key) || heldImages.has(image.path)) return;
    put.push({ kind: "image", id: newId(key), author: authorFor(null), image });
  });

  return { authors: [...authors.values()], put, keys };
}
