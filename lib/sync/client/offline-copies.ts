/**
 * What a browser keeps in IndexedDB: its user's own entries, and nobody else's. A page cannot open
 * without the server, so the rest of the room would only make it slower and spread erased text.
 */
import { clear, createStore, keys, promisifyRequest, type UseStore } from "idb-keyval";
import type { AuthoredEntry } from "@/lib/model/entry";

export interface Copy {
  /**
   * `pending`: a change that the server has not confirmed. `unsaved`: text that it will not take.
   * `held`: an entry as the room has it, in case a restore loses it.
   */
  state: "pending" | "unsaved" | "held";
  /** Unique among the copies of one state. Pending changes sort by it. */
  name: string;
  epoch: string;
  id: string;
  /** Null for a deletion. */
  entry: AuthoredEntry | null;
  /** A pending change as Yjs made it, so that sending it twice does no harm. */
  update?: Uint8Array;
}

let shared: UseStore | undefined;

function browserStore(): UseStore {
  return (shared ??= createStore("planroom", "copies"));
}

/** One author's copies in one review. Without IndexedDB the page goes on, and `failed` says so. */
export class OfflineCopies {
  failed = false;

  constructor(
    private readonly scope: [authorId: string, reviewId: string],
    private readonly store?: UseStore,
  ) {}

  async read(): Promise<Copy[]> {
    const copies = await this.use("readonly", (store) => {
      const range = IDBKeyRange.bound(this.scope, [...this.scope, []]);
      return promisifyRequest<Copy[]>(store.getAll(range));
    });
    return copies ?? [];
  }

  /** In one transaction, so that text is never between two states. */
  write(put: Copy[], remove: Pick<Copy, "state" | "name">[] = []): void {
    if (put.length + remove.length === 0) return;
    void this.use("readwrite", (store) => {
      for (const { state, name } of remove) store.delete([...this.scope, state, name]);
      for (const copy of put) store.put(copy, [...this.scope, copy.state, copy.name]);
      // Without this, a tab that closes now would take the transaction with it.
      store.transaction.commit();
      return promisifyRequest(store.transaction);
    });
  }

  private async use<T>(
    mode: IDBTransactionMode,
    run: (store: IDBObjectStore) => Promise<T>,
  ): Promise<T | undefined> {
    try {
      return await (this.store ?? browserStore())(mode, run);
    } catch {
      this.failed = true;
    }
  }
}

/** Whether signing out would discard text, in any review. */
export async function hasUnsavedNotes(): Promise<boolean> {
  const all = await keys<string[]>(browserStore()).catch(() => []);
  return all.some(([, , state]) => state !== "held");
}

export async function clearOfflineCopies(): Promise<void> {
  await clear(browserStore()).catch(() => {});
}
