import { WebSocket } from "ws";
import { WebsocketProvider } from "y-websocket";
import * as Y from "yjs";
import type { Whereabouts } from "@/lib/model/presence";
import { ROOT } from "@/lib/sync/protocol";

/** Hears each message's size first. If it returns false, the client never sees the message. */
export type Tap = (bytes: number) => boolean | void;

/** A server under test, with the client that it is meant for. */
export interface Target {
  pid: number;
  createRoom(): Promise<string>;
  /** Resolves once the client has the room. */
  join(room: string, person: number, tap?: Tap): Promise<Client>;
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

export function socketClass(headers = {}, tap?: Tap) {
  return class extends WebSocket {
    constructor(address: string) {
      super(address, { headers });
    }

    emit(event: string, ...args) {
      return (
        (event !== "message" || tap?.(args[0].byteLength) !== false) && super.emit(event, ...args)
      );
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
