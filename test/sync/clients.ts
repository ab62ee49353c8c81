/** Clients of a room: the page's own, the stock provider, and a bare socket. */
import "fake-indexeddb/auto";
import { once } from "node:events";
import { createStore } from "idb-keyval";
import * as decoding from "lib0/decoding";
import * as encoding from "lib0/encoding";
import { WebSocket } from "ws";
import { WebsocketProvider } from "y-websocket";
import * as Y from "yjs";
import { randomId } from "@/lib/model/id";
import { connectRoom } from "@/lib/sync/client/connect";
import { clientIdIn, MESSAGE, readSignal, ROOT, writeSignal } from "@/lib/sync/protocol";

// Each provider listens for the process's exit.
process.setMaxListeners(0);

/** A browser: its credential, its IndexedDB, and a network that can be cut. */
export class Device {
  readonly store = createStore(randomId(), "copies");
  readonly sockets = new Set<WebSocket>();
  online = true;
  readonly WebSocket;

  constructor(
    readonly url: string,
    public headers: Record<string, string>,
  ) {
    const adopt = (socket: WebSocket) => {
      this.sockets.add(socket.on("close", () => this.sockets.delete(socket)));
      if (!this.online) queueMicrotask(() => socket.terminate());
    };
    const credential = () => ({ headers: this.headers });
    this.WebSocket = class extends WebSocket {
      constructor(address: string) {
        super(address, credential());
        adopt(this);
      }
    };
  }

  openTab(ticket, snapshot?) {
    return connectRoom(ticket, { elsewhere: this, snapshot });
  }

  /** What a script would do: the stock provider, with nothing added. */
  openScript({ reviewId, author }) {
    const doc = new Y.Doc();
    doc.clientID = clientIdIn(author.slot, doc.clientID);
    const options = { WebSocketPolyfill: this.WebSocket, disableBc: true };
    const provider = new WebsocketProvider(this.url, reviewId, doc, options);
    const destroy = () => (provider.destroy(), doc.destroy());
    return { doc, provider, root: doc.getMap(ROOT), destroy };
  }

  cut() {
    this.online = false;
    for (const socket of this.sockets) socket.terminate();
  }
}

/** Resolves once a store's value passes the test. */
export function until(store, test = Boolean): Promise<void> {
  return new Promise((resolve) => {
    if (test(store.get())) return resolve();
    const stop = store.subscribe(() => test(store.get()) && (stop(), resolve()));
  });
}

export function message(type: number, ...parts: (number | Uint8Array)[]) {
  return encoding.encode((encoder) => {
    for (const part of [type, ...parts]) {
      if (typeof part === "number") encoding.writeVarUint(encoder, part);
      else encoding.writeVarUint8Array(encoder, part);
    }
  });
}

/** Sends whatever it is given. `outcome` tells whether the server saved it or closed the socket. */
export async function openSocket(url: string, reviewId: string, headers) {
  const socket = new WebSocket(`${url}/${reviewId}?signals=1`, { headers });
  const signals = [];
  socket.on("message", (data: Buffer) => {
    const decoder = decoding.createDecoder(data);
    if (decoding.readVarUint(decoder) !== MESSAGE.signal) return;
    signals.push(readSignal(decoder));
    socket.emit(signals.at(-1).type);
  });
  const closed = new Promise((resolve) => socket.on("close", resolve));
  await Promise.race([once(socket, "ticket"), closed]);
  function outcome() {
    socket.send(writeSignal({ type: "mark", mark: 1 }), () => {});
    return Promise.race([once(socket, "saved").then(() => "saved"), closed]);
  }
  return { socket, signals, closed, outcome, destroy: () => socket.terminate() };
}

export function syncUrl(httpUrl: string): string {
  return `${httpUrl.replace("http", "ws")}/sync`;
}

/** A page is given its ticket; here it comes from the socket. */
export async function fetchTicket(url: string, reviewId: string, headers) {
  const { signals, destroy } = await openSocket(url, reviewId, headers);
  destroy();
  return signals[0].ticket;
}
