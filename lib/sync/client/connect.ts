import type { UseStore } from "idb-keyval";
import { fromBase64 } from "lib0/buffer";
import { equalityDeep } from "lib0/function";
import type { AuthoredEntry, Entry } from "@/lib/model/entry";
import type { Presence, Whereabouts } from "@/lib/model/presence";
import { createStore } from "@/lib/model/store";
import { CLOSE, type Signal, splitKey } from "../protocol";
import { Link, type LinkListener, type Transport } from "./link";
import { OfflineCopies } from "./offline-copies";
import { OwnNotes, type PendingChange } from "./own-notes";
import type { RoomClient, RoomTicket, SaveStatus } from "./types";

/** A commit that takes this long means that the database is away. */
const DELAYED_MS = 3000;

interface RoomOptions {
  /** The document as the page brought it, in base64. It is shown until the socket has caught up. */
  snapshot?: string;
  /** Stands in for the page's address and IndexedDB, outside a browser. */
  elsewhere?: Transport & { store?: UseStore };
}

export function connectRoom(ticket: RoomTicket, { snapshot, elsewhere }: RoomOptions): RoomClient {
  const transport = elsewhere ?? { url: `${location.origin.replace("http", "ws")}/sync` };
  const copies = new OfflineCopies([ticket.author.id, ticket.reviewId], elsewhere?.store);
  const own = new OwnNotes(copies, ticket.epoch);
  const entries = createStore<ReadonlyMap<string, Entry>>(new Map());
  const loaded = createStore(false);
  const status = createStore<SaveStatus>("connecting");
  const peers = createStore<Presence[]>([]);
  const reviewListeners = new Set<() => void>();
  const lifetime = new AbortController();

  /** The document's entries by id, without the changes that still wait for a document. */
  let shared = new Map<string, Entry>();
  let whereabouts: Whereabouts = {};
  let whileUnsynced: "connecting" | "offline" | "shut-out" = "connecting";
  let lastMark = 0;
  let copiesRead = false;
  let refusal: { id?: string } = {};
  /** The last refusal named no entry, and nothing was saved since. */
  let retrying = false;
  let delay: ReturnType<typeof setTimeout> | undefined;
  let delayed = false;
  let link = openLink(snapshot ? fromBase64(snapshot) : undefined);
  if (snapshot) {
    readDocument();
    show();
    loaded.set(true);
  }

  function openLink(known?: Uint8Array): Link {
    const listener: LinkListener = {
      synced,
      changed,
      signal,
      closed,
      overruled(entry) {
        own.handBack([{ entry }]);
        own.dropErased(shared);
      },
      peers: peers.set,
    };
    return new Link(ticket, transport, listener, known);
  }

  function startAfresh(): void {
    link.destroy();
    own.detach();
    link = openLink();
    show();
  }

  function readDocument(): void {
    const previous = shared;
    shared = new Map();
    link.root.forEach((entry) => {
      const known = previous.get(entry.id);
      shared.set(entry.id, known && equalityDeep(known, entry) ? known : entry);
    });
  }

  function synced(): void {
    if (!link.loaded) {
      readDocument();
      link.loaded = true;
      if (copiesRead) own.compare(shared, ticket.author.id);
    }
    link.announce(whereabouts);
    send();
    loaded.set(true);
    for (const listener of reviewListeners) listener();
  }

  function changed(keys: Iterable<string>): void {
    const ids = [];
    for (const key of keys) {
      const [, id] = splitKey(key);
      const entry = link.root.get(key);
      if (entry) shared.set(id, entry);
      else shared.delete(id);
      ids.push(id);
    }
    if (copiesRead) own.compare(shared, ticket.author.id, ids);
    // `send` shows its own changes, all at once.
    if (own.pending.every((change) => change.mark)) show();
  }

  /** Puts waiting changes into the document, and asks the server to confirm them. */
  function send(): void {
    if (link.loaded) {
      const known = new Set<PendingChange>();
      for (const change of own.pending.filter(({ mark }) => !mark)) {
        if (change.update) {
          const outcome = link.replay(change.update);
          if (outcome === "missing") return startAfresh();
          if (outcome === "known") known.add(change);
        } else {
          if (!equalityDeep(shared.get(change.id), change.entry))
            change.update = link.write(change.id, change.entry);
          own.store(change);
        }
        if (!known.has(change)) change.mark = ++lastMark;
      }
      own.confirm((change) => known.has(change));
      if (own.pending.length > 0) link.sendMark(lastMark);
    }
    show();
  }

  function signal(message: Signal): void {
    if (message.type === "saved") {
      own.confirm(({ mark }) => mark !== undefined && mark <= message.mark);
      retrying = false;
      showStatus({ progress: true });
    } else if (message.type === "ticket") renew(message.ticket);
    else if (message.type === "refused") refusal = message;
    else for (const listener of reviewListeners) listener();
  }

  function renew(issued: RoomTicket): void {
    if (issued.author.id !== ticket.author.id) {
      // Someone else has signed in, in another tab.
      link.destroy();
      closed(CLOSE.unauthenticated);
    } else if (issued.epoch !== ticket.epoch || issued.author.slot !== ticket.author.slot) {
      if (issued.epoch !== ticket.epoch) own.startEpoch(issued.epoch);
      ticket = issued;
      startAfresh();
    }
  }

  function closed(code?: number): void {
    if (code === CLOSE.refused || code === CLOSE.tooLarge) {
      // With no entry to blame, the fault may be the old document's: try once more in a new one.
      const { id } = refusal;
      own.reject((change) => (id ? change.id === id : retrying));
      own.dropErased(shared);
      retrying = !id && !retrying;
      refusal = {};
      whileUnsynced = "connecting";
      return startAfresh();
    }
    const ended = code === CLOSE.unauthenticated || code === CLOSE.notFound;
    whileUnsynced = ended ? "shut-out" : "offline";
    showStatus();
  }

  function show(): void {
    const next = new Map(shared);
    for (const { id, entry, mark } of own.pending) {
      if (mark) continue;
      if (entry) next.set(id, entry);
      else next.delete(id);
    }
    entries.set(next);
    showStatus();
  }

  function showStatus({ progress = false } = {}): void {
    const waiting = link.synced && own.pending.length > 0;
    if (progress || !waiting) {
      clearTimeout(delay);
      delay = undefined;
      delayed = false;
    }
    if (waiting) {
      delay ??= setTimeout(() => {
        delayed = true;
        showStatus();
      }, DELAYED_MS);
    }
    status.set(!link.synced ? whileUnsynced : delayed ? "delayed" : waiting ? "saving" : "saved");
  }

  function write(id: string, entry: AuthoredEntry | null): void {
    own.add(id, entry);
    if (!link.loaded) own.store(own.pending.at(-1)!);
    send();
  }

  void own.load().then(() => {
    if (lifetime.signal.aborted) return;
    copiesRead = true;
    if (link.loaded) own.compare(shared, ticket.author.id);
    if (own.pending.length > 0) send();
  });

  if (!elsewhere) {
    const options = { signal: lifetime.signal };
    addEventListener("online", () => link.synced || link.reconnect(), options);
    addEventListener("offline", () => link.reconnect(), options);
    addEventListener(
      "beforeunload",
      (event) => copies.failed && own.pending.length > 0 && event.preventDefault(),
      options,
    );
  }

  return {
    entries,
    loaded,
    status,
    peers,
    unsaved: own.unsaved,
    dismissUnsaved: () => own.dismiss(() => true),
    put: (entry) => write(entry.id, storable(entry)),
    remove: (id) => write(id, null),
    setWhereabouts(next) {
      if (!equalityDeep(next, whereabouts)) link.announce((whereabouts = next));
    },
    whenSaved: () =>
      new Promise((resolve) => {
        if (status.get() === "saved") return resolve();
        const stop = status.subscribe(() => {
          if (status.get() !== "saved") return;
          stop();
          resolve();
        });
      }),
    onReviewChanged(listener) {
      reviewListeners.add(listener);
      return () => reviewListeners.delete(listener);
    },
    destroy() {
      lifetime.abort();
      clearTimeout(delay);
      link.destroy();
    },
  };
}

/** Plain JSON, with the two things that Postgres cannot store replaced rather than refused. */
function storable(entry: AuthoredEntry): AuthoredEntry {
  return JSON.parse(JSON.stringify(entry), (_, value: unknown) =>
    typeof value === "string" ? value.toWellFormed().replaceAll("\0", "\ufffd") : value,
  ) as AuthoredEntry;
}
