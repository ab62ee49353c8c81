import { WebSocket } from "ws";
import { WebsocketProvider } from "y-websocket";
import * as Y from "yjs";
import type { Whereabouts } from "@/lib/model/presence";
import { ROOT } from "@/lib/sync/protocol";

/** A server under test, with the client that it is meant for. */
export interface Target {
  pid: number;
  createRoom(): Promise<string>;
  /** Resolves once the client has the room. `onBytes` hears of each message before it is read. */
  join(room: string, person: number, onBytes?: (count: number) => void): Promise<Client>;
  close(): Promise<void>;
}

export interface Client {
  author: string;
  root: Y.Map<unknown>;
  put(entry: { id: string }): void;
  announce(state: object): void;
  onPresence(listener: (others: Whereabouts[]) => void): void;
  destroy(): void;
}

export function socketClass(headers = {}, onBytes?: (count: number) => void) {
  return class extends WebSocket {
    constructor(address: string) {
      super(address, { headers });
      if (onBytes) this.on("message", (data: ArrayBuffer) => onBytes(data.byteLength));
    }
  };
}

export function clientOf(author: string, doc: Y.Doc, provider): Client {
  const root = doc.getMap(ROOT);
  return {
    author,
    root,
    put: (entry) => root.set(`${author}/${entry.id}`, entry),
    announce: (state) => provider.awareness.setLocalState(state),
    onPresence: (listener) =>
      provider.awareness.on("change", ({ updated }, origin) => {
        if (origin !== "local") listener(updated.map((id) => provider.awareness.states.get(id)));
      }),
    destroy: () => (provider.destroy(), doc.destroy()),
  };
}

export async function stockClient(url: string, room: string, author: string, doc: Y.Doc, Socket) {
  const options = { WebSocketPolyfill: Socket, disableBc: true };
  const provider = new WebsocketProvider(url, room, doc, options);
  await new Promise((resolve) => provider.once("sync", resolve));
  return clientOf(author, doc, provider);
}
