import * as decoding from "lib0/decoding";
import { equalityDeep } from "lib0/function";
import { WebsocketProvider } from "y-websocket";
import * as Y from "yjs";
import type { AuthoredEntry, Entry } from "@/lib/model/entry";
import type { Presence, Whereabouts } from "@/lib/model/presence";
import { clientIdIn, MESSAGE, readSignal, ROOT, type Signal, writeSignal } from "../protocol";
import type { RoomTicket } from "./types";

/** Where the socket goes. A page leaves this out. */
export interface Transport {
  url: string;
  WebSocket?: typeof WebSocket;
}

export interface LinkListener {
  /** The server's state has arrived, on this connection. */
  synced(): void;
  changed(keys: Iterable<string>): void;
  /** The author edited an entry in two places at once, and this value lost. */
  overruled(entry: AuthoredEntry): void;
  peers(peers: Presence[]): void;
  signal(signal: Signal): void;
  /** `code` is absent where this end gave the connection up. */
  closed(code?: number): void;
}

const SIGNALS = { signals: "1" };

/** One `Y.Doc` and its provider. After a refusal or a restore, a page needs a new one. */
export class Link {
  readonly doc = new Y.Doc();
  readonly root = this.doc.getMap<Entry>(ROOT);
  /** Until then, Yjs could not order an edit after the value that it replaces. */
  loaded = false;
  private readonly provider: WebsocketProvider;
  private readonly peers = new Map<number, Presence>();
  private destroyed = false;

  constructor(
    private readonly ticket: RoomTicket,
    transport: Transport,
    private readonly listener: LinkListener,
    /** What the server need not send. */
    known?: Uint8Array,
  ) {
    if (known) Y.applyUpdate(this.doc, known);
    this.doc.clientID = clientIdIn(ticket.author.slot, this.doc.clientID);
    const provider = new WebsocketProvider(transport.url, ticket.reviewId, this.doc, {
      WebSocketPolyfill: transport.WebSocket,
      params: known ? SIGNALS : { ...SIGNALS, empty: "1" },
      disableBc: true,
      // Spreads out the clients that lost their server at the same moment.
      maxBackoffTime: 1500 + Math.random() * 1500,
    });
    this.provider = provider;

    provider.messageHandlers[MESSAGE.signal] = (_, decoder) => listener.signal(readSignal(decoder));
    // The stock handler would send every state back to the server.
    provider.messageHandlers[MESSAGE.awareness] = (_, decoder) => this.readPeers(decoder);
    provider.on("sync", (synced) => {
      if (!synced) return;
      provider.params = SIGNALS;
      listener.synced();
    });
    provider.on("connection-close", (event) => {
      if (this.destroyed) return;
      this.peers.clear();
      listener.peers([]);
      // After the provider's own book-keeping.
      queueMicrotask(() => this.destroyed || listener.closed(event?.code));
    });
    this.root.observe((event) => {
      if (!this.loaded) return;
      listener.changed(event.keysChanged);
      for (const key of event.keysChanged) {
        if (key.startsWith(`${ticket.author.id}/`)) this.reportOverruled(key);
      }
    });
  }

  get synced(): boolean {
    return this.provider.synced;
  }

  /** Sets one of the author's entries, or deletes it. Returns the update, if anything changed. */
  write(id: string, entry: AuthoredEntry | null): Uint8Array | undefined {
    const key = `${this.ticket.author.id}/${id}`;
    return this.capture(() => (entry ? this.root.set(key, entry) : this.root.delete(key)));
  }

  /** Applies an update from an earlier page. It is `missing` something if Yjs has to hold it back. */
  replay(update: Uint8Array): "applied" | "known" | "missing" {
    const news = this.capture(() => Y.applyUpdate(this.doc, update));
    const { pendingStructs, pendingDs } = this.doc.store;
    return pendingStructs || pendingDs ? "missing" : news ? "applied" : "known";
  }

  sendMark(mark: number): void {
    if (this.synced) this.provider.ws?.send(writeSignal({ type: "mark", mark }));
  }

  announce(whereabouts: Whereabouts): void {
    this.provider.awareness.setLocalState(whereabouts);
  }

  /** Gives up a connection that the network may have cut unnoticed, and tries again at once. */
  reconnect(): void {
    if (!this.provider.shouldConnect) return;
    this.provider.disconnect();
    this.provider.connect();
  }

  destroy(): void {
    this.destroyed = true;
    this.provider.destroy();
    this.doc.destroy();
  }

  /**
   * Until its transaction ends, a replaced item still holds its value. An edit that knew of the
   * value follows it directly, and names it as origin.
   */
  private reportOverruled(key: string): void {
    for (let item = this.root._map.get(key)!; item.left; item = item.left) {
      const { content, lastId } = item.left;
      if (!(content instanceof Y.ContentAny) || Y.compareIDs(item.origin, lastId)) continue;
      const value = content.arr.at(-1) as AuthoredEntry;
      if (!equalityDeep(value, this.root.get(key))) this.listener.overruled(value);
    }
  }

  private capture(change: () => unknown): Uint8Array | undefined {
    let captured: Uint8Array | undefined;
    const keep = (update: Uint8Array): unknown => (captured ??= update);
    this.doc.on("update", keep);
    change();
    this.doc.off("update", keep);
    return captured;
  }

  private readPeers(message: decoding.Decoder): void {
    const decoder = decoding.createDecoder(decoding.readVarUint8Array(message));
    let changed = false;
    for (let count = decoding.readVarUint(decoder); count > 0; count--) {
      const client = decoding.readVarUint(decoder);
      decoding.readVarUint(decoder); // The clock: the server has put the states in order.
      const state = JSON.parse(decoding.readVarString(decoder)) as Presence | null;
      if (client === this.provider.awareness.clientID) continue;
      if (state) this.peers.set(client, state);
      else this.peers.delete(client);
      changed = true;
    }
    if (changed) this.listener.peers([...this.peers.values()]);
  }
}
