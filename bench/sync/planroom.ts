import * as Y from "yjs";
import { createClient } from "@/lib/api/client";
import { Link } from "@/lib/sync/client/link";
import { clientIdIn } from "@/lib/sync/protocol";
import { startServer, type TestServer } from "@/test/support/server";
import { createStorage } from "@/test/support/storage";
import { fetchTicket, syncUrl } from "@/test/sync/clients";
import { PLAN } from "@/test/sync/entries";
import { seedMembers } from "@/test/sync/members";
import { type Client, socketClass, stockClient, type Target } from "./target";

interface Options {
  people: number;
  /** The stock provider with nothing added, as a script has it, and not the page's client. */
  stock?: boolean;
  /** People are dealt to them in turn. */
  processes?: number;
  env?: Record<string, string>;
}

/** The real server, with durability, the guard and access checks on. */
export async function startPlanroom(
  postgresUrl: string,
  { people, stock, processes = 1, env }: Options,
): Promise<Target & { token: string; servers: TestServer[] }> {
  const storage = await createStorage(postgresUrl);
  const members = await seedMembers(storage, people);
  const servers: TestServer[] = [];
  while (servers.length < processes) servers.push(await startServer({ storage, env }));
  const api = createClient(servers[0]!.url, members[0]!.token);
  const tickets = new Map();

  async function join(room: string, person: number, tap): Promise<Client> {
    const url = syncUrl(servers[person % processes]!.url);
    const { id, headers } = members[person % people]!;
    // A page comes with its ticket.
    if (!tickets.has(room + id)) tickets.set(room + id, await fetchTicket(url, room, headers));
    const ticket = tickets.get(room + id);
    const Socket = socketClass(headers, tap);
    if (!stock) return pageClient(ticket, { url, WebSocket: Socket });
    const doc = new Y.Doc();
    doc.clientID = clientIdIn(ticket.author.slot, doc.clientID);
    return stockClient(url, room, id, doc, Socket);
  }

  return {
    token: members[0]!.token,
    servers,
    pid: servers[0]!.pid(),
    createRoom: async () => (await api("POST /reviews", { content: PLAN })).id,
    join,
    async close() {
      for (const server of servers) await server.close();
      await storage.remove();
    },
  };
}

/** What a page sends and receives, confirmations included, without its stores. */
function pageClient(ticket, transport): Promise<Client> {
  return new Promise((resolve) => {
    let marks = 0;
    const ignore = () => {};
    let hear = ignore;
    const link = new Link(ticket, transport, {
      ...{ changed: ignore, overruled: ignore, signal: ignore, closed: ignore },
      peers: (peers) => hear(peers),
      synced: () =>
        resolve({
          author: ticket.author.id,
          root: link.root,
          put: (entry) => (link.write(entry.id, entry), link.sendMark(++marks)),
          announce: (state) => link.announce(state),
          onPresence: (listener) => (hear = listener),
          destroy: () => link.destroy(),
        }),
    });
  });
}
