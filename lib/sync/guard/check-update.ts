/** The guard's rules for the shape of a client's update. check-entry.ts has those for its values. */
import * as Y from "yjs";
import type { Author } from "@/lib/model/entry";
import { ROOT, slotOf } from "../protocol";
import { checkKey, parseEntry } from "./check-entry";
import type { DecodedUpdate } from "./decode-update";
import type { Draft } from "./draft";
import { Refusal } from "./refusal";

export interface Sender {
  author: Author;
  canWrite: boolean;
}

type Struct = DecodedUpdate["structs"][number];
type DeleteSet = DecodedUpdate["ds"];

/** Each costs a walk along its key's history, here and in every reader. */
const MAX_FORKS = 1000;

/** Adds an update to the draft, or throws a `Refusal`. */
export function stageUpdate(draft: Draft, sender: Sender, { structs, ds }: DecodedUpdate): void {
  checkOrder(ds);
  let forks = 0;
  for (const item of originsFirst(draft, newItems(draft, sender, structs))) {
    const key = keyOf(draft, sender, item);
    checkKey(draft, sender.author.id, key);
    const forked = !Y.compareIDs(item.origin, draft.head(key)?.id ?? null);
    if (forked && ++forks > MAX_FORKS)
      throw new Refusal("too-large", "The update has too many conflicting edits.");

    // Rule 6: values pass a strict schema. An item of several must be deleted in the same update.
    const live = item.content instanceof Y.ContentAny && !Y.isDeleted(ds, item.lastId);
    if (live && item.length > 1) throw new Refusal("invalid", "A key can hold only one value.");
    const entry = live ? parseEntry(key, item.content.getContent()[0]) : undefined;
    draft.add({ id: item.id, origin: item.origin, key, length: item.length, entry });
  }
  stageDeletions(draft, sender, ds);
}

function checkOwner({ author, canWrite }: Sender, client: number): void {
  if (!canWrite) throw new Refusal("forbidden", "You may read this review, but not write in it.");
  if (slotOf(client) !== author.slot)
    throw new Refusal("forbidden", `Yjs client id ${client} is not in your slot, ${author.slot}.`);
}

/** The items that the server lacks, by client, in clock order. */
function newItems(draft: Draft, sender: Sender, structs: Struct[]): Map<number, Y.Item[]> {
  const queues = new Map<number, Y.Item[]>();
  for (const struct of structs) {
    const { client, clock } = struct.id;
    const end = clock + struct.length;
    const last = queues.get(client)?.at(-1);
    const expected = last ? last.id.clock + last.length : draft.clock(client);

    // Rule 2: drop what the server has, whoever wrote it. A reconnect resends it.
    if (end <= expected) continue;

    // Rule 3: what is new carries one of the sender's client ids, with no gap in the clock.
    checkOwner(sender, client);
    if (clock > expected) throw premature();

    // Rule 4: only items of a map, with plain or deleted content.
    if (!isMapItem(struct) || end >= 2 ** 32)
      throw new Refusal("invalid", "A room holds only plain values in one map.");

    const item = clock < expected ? trimmed(struct, expected - clock) : struct;
    if (last) queues.get(client)!.push(item);
    else queues.set(client, [item]);
  }
  return queues;
}

function isMapItem(struct: Struct): struct is Y.Item {
  return (
    struct instanceof Y.Item &&
    struct.length > 0 &&
    struct.rightOrigin === null &&
    (struct.content instanceof Y.ContentAny || struct.content instanceof Y.ContentDeleted)
  );
}

function trimmed({ id, content }: Y.Item, known: number): Y.Item {
  const at = (offset: number): Y.ID => Y.createID(id.client, id.clock + offset);
  const rest = content.copy().splice(known);
  return new Y.Item(at(known), null, at(known - 1), null, null, null, null, rest);
}

/** Rule 5: an origin exists, and forms no cycle. Each item is to be staged before the next is asked for. */
function* originsFirst(draft: Draft, queues: Map<number, Y.Item[]>): Generator<Y.Item> {
  for (const queue of queues.values()) queue.reverse();
  const waiting = new Set<Y.Item[]>();
  for (const first of queues.values()) {
    const stack = [first];
    while (first.length > 0) {
      const queue = stack.at(-1)!;
      const { origin } = queue.at(-1)!;
      if (!origin || origin.clock < draft.clock(origin.client)) {
        yield queue.pop()!;
        if (queue !== first) stack.pop();
        waiting.delete(stack.at(-1)!);
        continue;
      }
      const needed = queues.get(origin.client);
      if (!needed?.length) throw premature();
      waiting.add(queue);
      if (waiting.has(needed)) throw new Refusal("invalid", "The update's items form a cycle.");
      stack.push(needed);
    }
  }
}

/** Rule 5: an item names the root map and a key, or inherits the key of an origin of the sender's. */
function keyOf(draft: Draft, sender: Sender, item: Y.Item): string {
  if (item.origin) {
    checkOwner(sender, item.origin.client);
    return draft.itemAt(item.origin).parentSub!;
  }
  if ((item.parent as unknown) !== ROOT || item.parentSub === null)
    throw new Refusal("invalid", `A room has only the map "${ROOT}".`);
  return item.parentSub;
}

/** Rule 7: delete ranges are sorted and disjoint… */
function checkOrder(ds: DeleteSet): void {
  for (const ranges of ds.clients.values()) {
    let end = 0;
    for (const { clock, len } of ranges) {
      if (clock < end || len === 0)
        throw new Refusal("invalid", "The update's deletions are out of order.");
      end = clock + len;
    }
  }
}

/** …and within known clocks. Those already made are dropped; the rest are the sender's own. */
function stageDeletions(draft: Draft, sender: Sender, ds: DeleteSet): void {
  for (const [client, ranges] of ds.clients) {
    for (const { clock, len } of ranges) {
      if (clock + len > draft.clock(client)) throw premature();
      for (let next = clock; next < clock + len;) {
        const item = draft.itemAt(Y.createID(client, next));
        next = item.id.clock + item.length;
        const head = item.deleted ? undefined : draft.head(item.parentSub!);
        if (!head?.entry || !Y.compareIDs(head.id, item.id)) continue;
        checkOwner(sender, client);
        draft.delete(item.parentSub!);
      }
    }
  }
}

function premature(): Refusal {
  return new Refusal("conflict", "The update builds on changes that the server does not have.", {
    premature: true,
  });
}
