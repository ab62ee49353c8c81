/** A server command's writes: made in the slot of the author they are for, under the same rules. */
import { isDeepStrictEqual } from "node:util";
import { uint32 } from "lib0/random";
import * as Y from "yjs";
import type { Author, AuthorIdentity, Entry } from "@/lib/model/entry";
import { entryKey, SERVER, serverEntryId } from "@/lib/model/entry-key";
import { clientIdIn } from "../protocol";
import { checkKey, parseEntry } from "./check-entry";
import type { Draft } from "./draft";
import { Refusal } from "./refusal";

/** One client id a slot is enough for a process: the log's order keeps its clocks apart. */
const PROCESS_CLIENT = uint32();

export function profileOf(entry: Entry | undefined): Author | undefined {
  return entry?.kind === "author" ? entry.profile : undefined;
}

/** Gives new authors the next slots, and keeps the names of known ones current. */
export function stageAuthors(draft: Draft, identities: AuthorIdentity[]): void {
  let slots: number | undefined;
  for (const identity of identities) {
    if (identity.id === SERVER) throw new Refusal("invalid", `No author can be "${SERVER}".`);
    const id = serverEntryId("author", identity.id);
    let slot = profileOf(draft.entry(id))?.slot;
    if (slot === undefined) {
      slots ??= [...draft.entries().values()].filter(profileOf).length;
      slot = ++slots;
    }
    stagePut(draft, { kind: "author", id, author: SERVER, profile: { ...identity, slot } });
  }
}

export function stagePut(draft: Draft, value: Entry): void {
  const key = entryKey(value);
  checkKey(draft, value.author, key);
  const entry = parseEntry(key, withoutUndefined(value));
  const head = draft.head(key);
  if (isDeepStrictEqual(head?.entry, entry)) return;

  const client = clientIdIn(slotFor(draft, entry.author), PROCESS_CLIENT);
  const id = Y.createID(client, draft.clock(client));
  draft.add({ id, origin: head?.id ?? null, key, length: 1, entry });
}

export function stageRemoval(draft: Draft, id: string): void {
  const entry = draft.entry(id);
  if (entry) draft.delete(entryKey(entry));
}

function slotFor(draft: Draft, author: string): number {
  if (author === SERVER) return 0;
  const profile = profileOf(draft.entry(serverEntryId("author", author)));
  if (!profile) throw new Refusal("invalid", `${author} is not an author of this review.`);
  return profile.slot;
}

/** Yjs would keep a field that is undefined, where JSON drops it. */
function withoutUndefined(entry: Entry): unknown {
  return JSON.parse(JSON.stringify(entry));
}
