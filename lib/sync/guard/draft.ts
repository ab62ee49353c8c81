import * as Y from "yjs";
import type { Entry } from "@/lib/model/entry";
import { ROOT, splitKey } from "../protocol";
import { addUsage, type RoomState, type Usage } from "./room-state";

/** The last item of a key. It alone can hold a value: Yjs deletes all that come before it. */
export interface Head {
  id: Y.ID;
  entry: Entry | undefined;
}

export interface Change {
  id: string;
  before: Entry | undefined;
  after: Entry | undefined;
}

export interface NewItem {
  id: Y.ID;
  origin: Y.ID | null;
  key: string;
  length: number;
  /** Absent if the item is deleted already. */
  entry?: Entry;
}

/**
 * The committed state plus a batch, without touching the document: Yjs cannot undo an applied
 * update. A draft that has seen a refusal is spoilt, and its batch starts again on a new one.
 */
export class Draft {
  /** The batch's items by client, in clock order. Their values are in `heads`. */
  readonly items = new Map<number, Y.Item[]>();
  /** The same items, in an order that Yjs can take them in. */
  readonly originsFirst: Y.Item[] = [];
  readonly heads = new Map<string, Head>();
  readonly usage: Usage;
  /** The batch's entries by id; undefined where it has none left. */
  readonly written = new Map<string, Entry | undefined>();
  private readonly holders = new Map<string, string>();
  private unsettled = new Map<string, Entry | undefined>();
  private merged?: Map<string, Entry>;

  constructor(readonly state: RoomState) {
    this.usage = { ...state.usage };
  }

  /** The next clock of a client. */
  clock(client: number): number {
    const last = this.items.get(client)?.at(-1);
    return last ? last.id.clock + last.length : Y.getState(this.state.doc.store, client);
  }

  /** The item that covers a known id. */
  itemAt(id: Y.ID): Y.Item {
    const staged = this.items.get(id.client);
    return staged && id.clock >= staged[0]!.id.clock
      ? staged[Y.findIndexSS(staged, id.clock)]!
      : Y.getItem(this.state.doc.store, id);
  }

  head(key: string): Head | undefined {
    return this.heads.get(key) ?? this.committedHead(key);
  }

  committedHead(key: string): Head | undefined {
    const item = this.state.root._map.get(key);
    return item && { id: item.lastId, entry: this.state.root.get(key) };
  }

  entry(id: string): Entry | undefined {
    return this.written.has(id) ? this.written.get(id) : this.state.entries.get(id);
  }

  entries(): ReadonlyMap<string, Entry> {
    if (this.written.size === 0) return this.state.entries;
    if (!this.merged) {
      this.merged = new Map(this.state.entries);
      for (const [id, entry] of this.written) this.merge(id, entry);
    }
    return this.merged;
  }

  holder(id: string): string | undefined {
    return this.holders.get(id) ?? this.state.holders.get(id);
  }

  add({ id, origin, key, length, entry }: NewItem): void {
    const wins = this.comesLast(id.client, origin, this.head(key)?.id ?? null);
    const root = ROOT as unknown as Y.ID; // An item that is not in a document names its root.
    const item = new Y.Item(id, null, origin, null, null, root, key, new Y.ContentDeleted(length));
    const staged = this.items.get(id.client);
    if (staged) staged.push(item);
    else this.items.set(id.client, [item]);
    this.originsFirst.push(item);
    if (wins) this.setHead(key, { id: item.lastId, entry });
  }

  delete(key: string): void {
    const head = this.head(key);
    if (head?.entry) this.setHead(key, { id: head.id, entry: undefined });
  }

  /** What has changed since `settle` was last called. */
  settle(): Change[] {
    const changes = [...this.unsettled].map(([id, before]) => ({
      id,
      before,
      after: this.written.get(id),
    }));
    this.unsettled = new Map();
    return changes.filter(({ before, after }) => before !== after);
  }

  /**
   * Whether Yjs will put a new item after the key's head. Items form a tree by origin, siblings
   * go by client id, and the head ends the last branch: so walk up from it to the new item's origin.
   */
  private comesLast(client: number, origin: Y.ID | null, head: Y.ID | null): boolean {
    let rival = -1;
    for (let at = head; at;) {
      const step = this.itemAt(at);
      if (origin?.client === at.client && origin.clock >= step.id.clock) {
        if (origin.clock > at.clock) return false;
        return client > (origin.clock < at.clock ? at.client : rival);
      }
      rival = at.client;
      at = step.origin;
    }
    return origin === null && client > rival;
  }

  private setHead(key: string, head: Head): void {
    const [author, id] = splitKey(key);
    const before = this.entry(id);
    if (!this.unsettled.has(id)) this.unsettled.set(id, before);
    addUsage(this.usage, before, -1);
    addUsage(this.usage, head.entry, 1);
    this.heads.set(key, head);
    this.holders.set(id, author);
    this.written.set(id, head.entry);
    this.merge(id, head.entry);
  }

  private merge(id: string, entry: Entry | undefined): void {
    if (entry) this.merged?.set(id, entry);
    else this.merged?.delete(id);
  }
}
