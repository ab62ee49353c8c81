import { equalityDeep } from "lib0/function";
import type { AuthoredEntry, Entry } from "@/lib/model/entry";
import { serverEntryId } from "@/lib/model/entry-key";
import { orderedId } from "@/lib/model/id";
import { createStore } from "@/lib/model/store";
import type { Copy, OfflineCopies } from "./offline-copies";

export interface PendingChange extends Copy {
  /** Set once the change is in the current document. The server confirms marks in order. */
  mark?: number;
}

type Entries = ReadonlyMap<string, Entry>;

/** Keeps an author's text, in memory and in IndexedDB, until the server has it or they let it go. */
export class OwnNotes {
  /** Oldest first. */
  pending: PendingChange[] = [];
  readonly unsaved = createStore<AuthoredEntry[]>([]);
  private readonly held = new Map<string, Copy>();
  /** From before a restore, and not yet compared with the room. */
  private outdated: Copy[] = [];

  constructor(
    private readonly copies: OfflineCopies,
    private epoch: string,
  ) {}

  /** Takes in what earlier pages left. */
  async load(): Promise<void> {
    const copies = await this.copies.read();
    const inState = (state: Copy["state"]): Copy[] => copies.filter((copy) => copy.state === state);
    const current = (copy: Copy): boolean => copy.epoch === this.epoch;
    for (const copy of inState("held").filter(current)) this.held.set(copy.id, copy);
    this.pending.unshift(...inState("pending").filter(current));
    this.outdated.unshift(
      ...[...inState("held"), ...inState("pending")].filter((c) => !current(c)),
    );
    this.showUnsaved(inState("unsaved").map((copy) => copy.entry!));
  }

  add(id: string, entry: AuthoredEntry | null): void {
    this.pending.push({ state: "pending", name: orderedId(), epoch: this.epoch, id, entry });
    if (entry) this.dismiss((other) => other.id === id);
  }

  store({ mark, ...copy }: PendingChange): void {
    this.copies.write([copy]);
  }

  /** The server has these. */
  confirm(done: (change: PendingChange) => boolean): void {
    this.copies.write([], this.take(done));
  }

  /** The server will not take these. */
  reject(refused: (change: PendingChange) => boolean): void {
    const rejected = this.take(refused);
    this.handBack(newestOfEach(rejected), rejected);
  }

  /** The document is being replaced: each pending entry will be written anew in the next. */
  detach(): void {
    const newest = new Set(newestOfEach(this.pending));
    this.copies.write(
      [],
      this.take((change) => !newest.has(change)),
    );
    for (const change of this.pending) change.update = change.mark = undefined;
  }

  /** The database was restored: nothing from before may be assumed, or sent unasked. */
  startEpoch(epoch: string): void {
    this.epoch = epoch;
    this.outdated.push(...this.held.values(), ...this.take(() => true));
    this.held.clear();
  }

  /** Offers what a restore lost, and mirrors the author's entries among `ids`, or all of them. */
  compare(entries: Entries, author: string, ids?: string[]): void {
    const outdated = this.outdated.splice(0);
    const lost = newestOfEach(outdated).filter((c) => !equalityDeep(entries.get(c.id), c.entry));
    this.handBack(lost, outdated);
    this.dropErased(entries);

    const put: Copy[] = [];
    const remove: Copy[] = [];
    for (const id of ids ?? [...this.held.keys(), ...entries.keys()]) {
      const entry = entries.get(id);
      const copy = this.held.get(id);
      if (entry?.author !== author) {
        if (copy && this.held.delete(id)) remove.push(copy);
      } else if (!equalityDeep(entry, copy?.entry)) {
        put.push(this.copyOf("held", entry as AuthoredEntry));
        this.held.set(id, put.at(-1)!);
      }
    }
    this.copies.write(put, remove);
  }

  /** Shows text as unsaved, and keeps it so in place of other copies. */
  handBack(lost: Pick<Copy, "entry">[], replacing: Copy[] = []): void {
    const entries = lost.flatMap(({ entry }) =>
      entry && entry.kind !== "reaction" ? [entry] : [],
    );
    this.copies.write(
      entries.map((entry) => this.copyOf("unsaved", entry)),
      replacing,
    );
    this.showUnsaved(entries);
  }

  dropErased(entries: Entries): void {
    this.dismiss(({ id }) => entries.has(serverEntryId("tombstone", id)));
  }

  dismiss(which: (entry: AuthoredEntry) => boolean): void {
    const dismissed = this.unsaved.get().filter(which);
    if (dismissed.length === 0) return;
    this.unsaved.set(this.unsaved.get().filter((entry) => !which(entry)));
    this.copies.write(
      [],
      dismissed.map(({ id }) => ({ state: "unsaved", name: id })),
    );
  }

  private take(which: (change: PendingChange) => boolean): PendingChange[] {
    const taken = this.pending.filter(which);
    this.pending = this.pending.filter((change) => !which(change));
    return taken;
  }

  private showUnsaved(entries: AuthoredEntry[]): void {
    if (entries.length > 0) this.unsaved.set(newestOfEach([...this.unsaved.get(), ...entries]));
  }

  private copyOf(state: Copy["state"], entry: AuthoredEntry): Copy {
    return { state, name: entry.id, epoch: this.epoch, id: entry.id, entry };
  }
}

function newestOfEach<T extends { id: string }>(oldestFirst: T[]): T[] {
  return [...new Map(oldestFirst.map((item) => [item.id, item])).values()];
}
