import { request } from "@playwright/test";
import { PASSWORD, signIn } from "@/e2e/support/people";
import { createClient } from "@/lib/api/client";
import { openSocket, Device, until } from "@/test/sync/clients";
import { note } from "@/test/sync/entries";
import { seededRandom } from "../support/corpus";

/** People who each move their selection twice a second, and write a note every 15 seconds. */
export async function joinCrowd(server, review, count: number) {
  const url = `${server.url.replace("http", "ws")}/sync`;
  const random = seededRandom(1);
  const invitation = await server.api("POST /invitations", { role: "member", reusable: true });
  const people = [];
  while (people.length < count) {
    const account = {
      name: `Reviewer ${people.length}`,
      email: `${people.length}@example.com`,
      password: PASSWORD,
    };
    await createClient(server.url)("POST /invitations/join", {
      ...account,
      secret: new URL(invitation.url).hash.slice(1),
    });
    const browser = await request.newContext();
    await signIn({ request: browser }, account, server.url);
    const { cookies } = await browser.storageState();
    const headers = {
      origin: server.url,
      cookie: cookies.map(({ name, value }) => `${name}=${value}`).join("; "),
    };
    const { signals, destroy } = await openSocket(url, review.id, headers);
    destroy();
    const room = new Device(url, headers).openTab(signals[0].ticket);
    await until(room.loaded);
    people.push({ room, id: signals[0].ticket.author.id });
  }

  const passage = (start = Math.floor(random() * (review.content.length - 20))) => ({
    start,
    end: start + 12,
  });
  const write = ({ room, id }, text, start?) =>
    room.put(note(id, text, { range: passage(start), createdA: Date.now() }));
  const timer = setInterval(() => {
    for (const { room } of people) room.setWhereabouts({ version: 1, selection: passage() });
    write(people[Math.floor(random() * count)], "Is this safe to retry?");
  }, 500);

  return {
    write: (text: string, start: number) => write(people[0], text, start),
    leave() {
      clearInterval(timer);
      for (const { room } of people) room.destroy();
    },
  };
}
