import type { Author, AuthoredEntry, Entry } from "@/lib/model/entry";
import type { Presence, Whereabouts } from "@/lib/model/presence";
import type { Store } from "@/lib/model/store";

export interface RoomTicket {
  reviewId: string;
  /** Who this page writes as. */
  author: Author;
  /** Changes when the database is restored, so that an offline copy cannot run ahead of it. */
  epoch: string;
}

/** `saved` means that the server has confirmed the commit of everything this page wrote. */
export type SaveStatus = "connecting" | "saving" | "saved" | "delayed" | "offline" | "shut-out";

/** A page's end of a room. */
export interface RoomClient {
  /** By id. A new map on every change, in which unchanged entries keep their identity. */
  entries: Store<ReadonlyMap<string, Entry>>;
  /** The server's state has arrived, with the page or over the socket. */
  loaded: Store<boolean>;
  /** `delayed`: connected, but the database is away. `shut-out`: access has ended. */
  status: Store<SaveStatus>;
  /** Every other connection, this author's other tabs included. */
  peers: Store<Presence[]>;
  /** This author's entries that the server refused, or that a restore lost. */
  unsaved: Store<AuthoredEntry[]>;
  dismissUnsaved(): void;
  /** Add or replace one of this author's entries. */
  put(entry: AuthoredEntry): void;
  remove(id: string): void;
  setWhereabouts(whereabouts: Whereabouts): void;
  /** Resolves once the status is `saved`. */
  whenSaved(): Promise<void>;
  /** Versions, verdicts or settings may have changed: after a signal, and after reconnecting. */
  onReviewChanged(listener: () => void): () => void;
  destroy(): void;
}
