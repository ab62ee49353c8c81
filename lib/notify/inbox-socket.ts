/**
 * `/inbox/live` sends a signed-in browser its count of unread items, at once and on each change.
 * It is a socket because a browser gives one host only six HTTP connections over all its tabs.
 */
import type { IncomingMessage } from "node:http";
import type { Duplex } from "node:stream";
import { type WebSocket, WebSocketServer } from "ws";
import { authenticate } from "@/lib/access/authenticate";
import { headersOf } from "@/lib/access/origin";
import { onBusReconnect, subscribe } from "@/lib/db/bus";
import { log } from "@/lib/runtime/log";
import { countUnread } from "./inbox";

const SIGNED_OUT = 4401;
const TRY_AGAIN = 1013;

/** Proxies close a connection that is silent for a minute. */
const PING_INTERVAL = 30_000;

const sockets = new WebSocketServer({ noServer: true, maxPayload: 128 });

export function handleInboxUpgrade(
  request: IncomingMessage,
  socket: Duplex,
  head: Buffer,
): boolean {
  if (request.url !== "/inbox/live") return false;
  const headers = headersOf(request);
  sockets.handleUpgrade(request, socket, head, (client) => watchInbox(client, headers));
  return true;
}

export function closeInboxSockets(): void {
  for (const client of sockets.clients) client.terminate();
}

function watchInbox(client: WebSocket, headers: Headers): void {
  let userId: string | undefined;
  let sending = Promise.resolve();

  async function sendCount(): Promise<void> {
    const actor = await authenticate(headers);
    if (actor?.kind !== "user" || actor.credential.kind !== "sign-in")
      return client.close(SIGNED_OUT);
    userId = actor.userId;
    client.send(String(await countUnread(userId)));
  }

  // One at a time, so that an older count never follows a newer one.
  function refresh(): void {
    sending = sending.then(sendCount).catch((err: unknown) => {
      log.warn({ err }, "an inbox could not be read");
      client.close(TRY_AGAIN);
    });
  }

  const ifMine = (id: string): unknown => (!userId || id === userId) && refresh();
  const stops = [subscribe("inbox", ifMine), subscribe("access", ifMine), onBusReconnect(refresh)];
  const pinger = setInterval(() => client.ping(), PING_INTERVAL);
  client.on("error", () => client.terminate());
  client.on("close", () => {
    clearInterval(pinger);
    for (const stop of stops) stop();
  });
  refresh();
}
