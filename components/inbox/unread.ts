import { createStore, type Store } from "@/lib/model/store";

const SIGNED_OUT = 4401;

/** A new object at each change of the inbox, even one that leaves the count as it was. */
const store = createStore<{ count: number } | undefined>(undefined);
let connected = false;

function connect(): void {
  const socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/inbox/live`);
  socket.onmessage = ({ data }) => store.set({ count: Number(data) });
  socket.onclose = ({ code }) => {
    if (code !== SIGNED_OUT) setTimeout(connect, 1000 + Math.random() * 4000);
  };
}

/** The page's one connection opens with its first subscriber. */
export const unread: Store<{ count: number } | undefined> = {
  get: store.get,
  subscribe(listener) {
    if (!connected) connect();
    connected = true;
    return store.subscribe(listener);
  },
};
