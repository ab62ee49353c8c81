import { once } from "node:events";
import { createServer } from "node:http";
import { afterAll, afterEach, beforeAll, beforeEach } from "vitest";
import { identityOf } from "@/lib/access/actor";
import { closeRooms, handleUpgrade } from "@/lib/sync/server";
import { issueTicket } from "@/lib/sync/ticket";
import { useDatabase } from "@/test/support/database";
import { createTeam } from "@/test/support/people";
import { Device, openSocket, until } from "./clients";
import { addReview } from "./entries";

/** Rooms on a real socket and database, in this process, with a new team and review for each test. */
export function useRooms() {
  useDatabase();
  const server = createServer().on("upgrade", handleUpgrade);
  const opened = [];
  const track = (client) => (opened.push(client), client);

  const rooms = {
    url: "",
    team: undefined,
    reviewId: "",
    device: (person) => new Device(rooms.url, person.headers),
    ticket: (person) => issueTicket(rooms.reviewId, identityOf(person.actor)),
    /** A page that has loaded the room, unless its device is offline. */
    async tab(person, device = rooms.device(person), snapshot?) {
      const tab = track(device.openTab(await rooms.ticket(person), snapshot));
      if (device.online) await until(tab.loaded);
      return tab;
    },
    async script(person, device = rooms.device(person)) {
      const script = track(device.openScript(await rooms.ticket(person)));
      await new Promise((resolve) => script.provider.once("sync", resolve));
      return script;
    },
    socket: async (person) => track(await openSocket(rooms.url, rooms.reviewId, person.headers)),
  };

  beforeAll(async () => {
    await once(server.listen(0, "127.0.0.1"), "listening");
    rooms.url = `ws://127.0.0.1:${server.address().port}/sync`;
  });
  beforeEach(async () => {
    rooms.team = await createTeam();
    rooms.reviewId = await addReview(rooms.team);
  });
  afterEach(async () => {
    for (const client of opened.splice(0)) client.destroy();
    await closeRooms();
  });
  afterAll(() => void server.close());
  return rooms;
}
