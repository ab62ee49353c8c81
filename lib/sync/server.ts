/** The rooms' door: `/sync/<reviewId>`, for the stock y-websocket client. */
import type { IncomingMessage } from "node:http";
import type { Duplex } from "node:stream";
import { type WebSocket, WebSocketServer } from "ws";
import { identityOf } from "@/lib/access/actor";
import { authenticate } from "@/lib/access/authenticate";
import { addressOf, headersOf } from "@/lib/access/origin";
import { authorizeReview } from "@/lib/access/policy";
import { countRequest } from "@/lib/access/rates";
import { onBusReconnect, subscribe } from "@/lib/db/bus";
import { LIMITS } from "@/lib/model/limits";
import { isProblem, Problem } from "@/lib/model/problem";
import { log } from "@/lib/runtime/log";
import { singleton } from "@/lib/runtime/singleton";
import { hub } from "./room/hub";
import { AccessWatch, closeFor, concerns } from "./socket/access-watch";
import { Connection } from "./socket/connection";
import { issueTicket } from "./ticket";

const PATH = /^\/sync\/([\w.-]{1,80})(?:\?(.*))?$/;
const BEAT_MS = 20_000;
/** Links and sign-ins also end by running out, which nobody announces. */
const RECHECK_EVERY_BEATS = { guest: 1, member: 15 };

class Door {
  private readonly webSockets = new WebSocketServer({
    noServer: true,
    clientTracking: false,
    maxPayload: LIMITS.socketMessageBytes,
  });
  private readonly watch = new AccessWatch();
  private accessChanges = 0;

  constructor() {
    subscribe("access", (id) => this.accessChanged(id));
    onBusReconnect(() => this.accessChanged(""));
  }

  async admit(request: IncomingMessage, socket: Duplex, head: Buffer): Promise<void> {
    const [, reviewId = "", query] = PATH.exec(request.url!)!;
    const wishes = new URLSearchParams(query);
    const upgrade = (use: (webSocket: WebSocket) => void): void =>
      this.webSockets.handleUpgrade(request, socket, head, (webSocket) => {
        webSocket.on("error", ignore); // `ws` closes the socket itself, with the fitting code.
        use(webSocket);
      });
    const { accessChanges } = this;

    try {
      const headers = headersOf(request);
      countRequest("address", addressOf(headers));
      const actor = await authenticate(headers, reviewId);
      if (!actor) throw new Problem("unauthenticated", "No credential.");
      const identity = identityOf(actor);
      countRequest("user", identity.id);
      const { review, can } = await authorizeReview(actor, "connect", reviewId);
      const ticket = await issueTicket(reviewId, identity);
      const room = await hub().open(reviewId);

      upgrade((webSocket) => {
        const connection = new Connection(webSocket, socket, room, {
          actor,
          workspaceId: review.workspaceId,
          author: ticket.author,
          canWrite: can("comment"),
          signals: wishes.has("signals"),
        });
        socket.cork();
        connection.signal({ type: "ticket", ticket });
        if (wishes.has("empty")) connection.joinEmpty();
        socket.uncork();
        if (this.accessChanges !== accessChanges) this.watch.recheck(connection);
        this.keepAlive(connection, webSocket);
      });
    } catch (error) {
      if (!isProblem(error)) log.warn({ err: error }, "a socket could not be admitted");
      // A browser cannot read the status of a failed upgrade, but it can read a close code.
      upgrade((webSocket) => webSocket.close(...closeFor(error)));
    }
  }

  private keepAlive(connection: Connection, webSocket: WebSocket): void {
    const every = RECHECK_EVERY_BEATS[connection.author.kind === "guest" ? "guest" : "member"];
    let beats = Math.floor(Math.random() * every);
    const timer = setInterval(() => {
      connection.beat();
      if (++beats % every === 0) this.watch.recheck(connection);
    }, BEAT_MS).unref();
    webSocket.on("close", () => clearInterval(timer));
  }

  private accessChanged(id: string): void {
    this.accessChanges++;
    for (const { connections } of hub().rooms.values()) {
      for (const connection of connections) {
        if (concerns(id, connection)) this.watch.recheck(connection);
      }
    }
  }
}

function ignore(): void {}

/** False if the request is not for a room. */
export function handleUpgrade(request: IncomingMessage, socket: Duplex, head: Buffer): boolean {
  if (!PATH.test(request.url ?? "")) return false;
  socket.on("error", ignore);
  void singleton("door", () => new Door()).admit(request, socket, head);
  return true;
}

export function countRooms(): { rooms: number; sockets: number } {
  const rooms = [...hub().rooms.values()];
  const sockets = rooms.reduce((sum, room) => sum + room.connections.size, 0);
  return { rooms: rooms.length, sockets };
}

/** Closes every socket, and commits what is pending. */
export function closeRooms(): Promise<void> {
  return hub().close();
}
