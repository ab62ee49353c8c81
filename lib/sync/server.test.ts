import * as encoding from "lib0/encoding";
import { describe, expect, test } from "vitest";
import * as Y from "yjs";
import { identityOf } from "@/lib/access/actor";
import { publish } from "@/lib/db/bus";
import { db } from "@/lib/db/client";
import { count } from "@/lib/db/query";
import { LIMITS } from "@/lib/model/limits";
import { addGuest, createTeam } from "@/test/support/people";
import { message, until } from "@/test/sync/clients";
import { note, texts } from "@/test/sync/entries";
import { useRooms } from "@/test/sync/rooms";
import { eraseEntries, readEntries, writeEntries } from "./entries";
import { clientIdIn, ROOT } from "./protocol";
import { hub } from "./room/hub";
import { closeRooms } from "./server";

const rooms = useRooms();
const stored = async () => Object.values(texts(await readEntries(rooms.reviewId)));
const command = (person, ...put) =>
  writeEntries(rooms.reviewId, identityOf(person.actor), () => ({ put }));

/** A sync update that writes a note of the person's, from their slot. */
async function noteMessage(person, text = "A note") {
  const doc = new Y.Doc();
  doc.clientID = clientIdIn((await rooms.ticket(person)).author.slot, doc.clientID);
  const entry = note(person.id, text);
  doc.getMap(ROOT).set(`${person.id}/${entry.id}`, entry);
  return message(0, 2, Y.encodeStateAsUpdate(doc));
}

function awarenessMessage(client, clock, state) {
  const update = encoding.encode((encoder) => {
    for (const number of [1, client, clock]) encoding.writeVarUint(encoder, number);
    encoding.writeVarString(encoder, JSON.stringify(state));
  });
  return message(1, update);
}

test("a script with a token and the stock provider reads, writes and is present", async () => {
  const { owner, member } = rooms.team;
  const tab = await rooms.tab(owner);
  await command(owner, note(owner.id, "by API"));
  const script = await rooms.script(member);
  expect(Object.values(texts(script.root))).toEqual(["by API"]);

  const entry = note(member.id, "by script");
  script.root.set(`${member.id}/${entry.id}`, entry);
  await until(tab.entries, (entries) => entries.has(entry.id));
  expect(await stored()).toEqual(["by API", "by script"]);
  await until(tab.peers, (peers) => peers[0]?.author.name === "Mina");
  const names = () =>
    [...script.provider.awareness.getStates().values()].map((s) => s.author?.name);
  await expect.poll(names).toContain("Olga");
});

test("a joiner gets what came after the cached snapshot, and never erased text", async () => {
  const { owner, admin } = rooms.team;
  const secret = note(owner.id, "hunter2");
  await command(owner, secret);
  await rooms.tab(owner);
  await command(owner, note(owner.id, "after"));
  expect(Object.values(texts((await rooms.script(owner)).root))).toEqual(["hunter2", "after"]);

  await eraseEntries(rooms.reviewId, identityOf(admin.actor), [secret.id]);
  const room = await hub().open(rooms.reviewId);
  expect(Buffer.concat(room.joinFrames.answer(new Uint8Array([0]))).includes("hunter2")).toBe(
    false,
  );
});

test("stopping commits what has been received", async () => {
  const { socket, closed } = await rooms.socket(rooms.team.owner);
  const { writes } = await hub().open(rooms.reviewId);
  const push = writes.push.bind(writes);
  const stopped = new Promise((resolve) => {
    writes.push = (write) => (push(write), resolve(closeRooms()));
  });
  socket.send(await noteMessage(rooms.team.owner));
  await stopped;
  expect(await count(db().Entry.where({ reviewId: rooms.reviewId, kind: "annotation" }))).toBe(1);
  expect(await closed).toBe(1001);
});

describe("a socket is closed", () => {
  test("without a credential, for an outsider or an agent, and from another site", async () => {
    const { cookie } = (await rooms.team.owner.browser()).headers;
    const crossSite = { headers: { cookie, origin: "http://other.example" } };
    const callers = [{ headers: {} }, crossSite, (await createTeam()).owner, rooms.team.agent];
    const codes = await Promise.all(callers.map(async (one) => (await rooms.socket(one)).closed));
    expect(codes).toEqual([4401, 4401, 4404, 4404]);
  });

  test.each([
    ["another's update", ({ owner }) => noteMessage(owner), 4403],
    ["a malformed update", () => message(0, 2, new Uint8Array([9, 9, 9])), 4403],
    ["a message cut short", () => new Uint8Array([0, 2, 100, 0, 0]), 4403],
    ["a malformed state vector", () => message(0, 0, new Uint8Array([200])), 4403],
    ["malformed presence", () => message(1, new Uint8Array([255, 255, 255, 127])), 4403],
    ["a malformed signal", () => message(100, new Uint8Array([123])), 4403],
    ["an empty message", () => new Uint8Array(), 4403],
    ["an oversized message", () => new Uint8Array(LIMITS.socketMessageBytes + 1), 1009],
  ])("for %s, and the room goes on unchanged", async (_, make, code) => {
    const { member, owner } = rooms.team;
    const [bad, good] = [await rooms.socket(member), await rooms.socket(owner)];
    const after = await noteMessage(member, "sent after");
    bad.socket.send(await make(rooms.team));
    bad.socket.send(after);
    good.socket.send(await noteMessage(owner, "good"));
    expect([await bad.outcome(), await good.outcome()]).toEqual([code, "saved"]);
    expect(await stored()).toEqual(["good"]);
  });

  test("for a write by a viewer or a reading guest, with the reason", async () => {
    const guest = await addGuest(rooms.reviewId, { canComment: false });
    for (const reader of [rooms.team.viewer, guest]) {
      const { socket, outcome, signals } = await rooms.socket(reader);
      socket.send(await noteMessage(reader));
      expect(await outcome()).toBe(4403);
      expect(signals.at(-1).message).toBe("You may read this review, but not write in it.");
    }
    expect(await stored()).toEqual([]);
  });

  test("when it floods the server, with a code that lets it come back", async () => {
    const { socket, closed } = await rooms.socket(rooms.team.owner);
    for (let sent = 0; sent < 10 * LIMITS.socketMessagesPerSecond; sent++) socket.send(message(3));
    expect(await closed).toBe(1013);
  });

  test("when it never reads, while the others go on", async () => {
    const { owner, member } = rooms.team;
    const { socket, outcome } = await rooms.socket(member);
    socket.send(message(0, 0, new Uint8Array([0])));
    await outcome();
    socket.pause();
    const room = await hub().open(rooms.reviewId);
    const tab = await rooms.tab(owner);
    const entry = note(owner.id);
    for (let round = 0; room.connections.size > 1 && round < 60; round++) {
      await command(owner, { ...entry, text: `${round}`, originalText: "x".repeat(500_000) });
      await until(tab.entries, (entries) => entries.get(entry.id)?.text === `${round}`);
    }
    expect([...room.connections].map(({ author }) => author.name)).toEqual(["Olga"]);
  });
});

describe("presence", () => {
  test("a state that is not JSON says only who is there", async () => {
    const { owner, viewer } = rooms.team;
    const watcher = await rooms.tab(owner);
    const { socket } = await rooms.socket(viewer);
    socket.send(message(1, new Uint8Array([1, 5, 1, 2, ...Buffer.from("{]")])));
    await until(watcher.peers, (peers) => peers.length > 0);
    expect(watcher.peers.get()).toEqual([{ author: (await rooms.ticket(viewer)).author }]);
  });

  test("carries the server's stamp, and a connection sets no state but its own", async () => {
    const { owner, member, viewer } = rooms.team;
    const [watcher, victim] = [await rooms.tab(owner), await rooms.script(member)];
    victim.provider.awareness.setLocalState({ version: 1 });
    await until(watcher.peers, (peers) => peers[0]?.version === 1);

    const { socket } = await rooms.socket(viewer);
    socket.send(awarenessMessage(victim.doc.clientID, 99, { version: 2 }));
    socket.send(awarenessMessage(victim.doc.clientID, 100, null));
    socket.send(awarenessMessage(5, 1, { version: 3 }));
    socket.send(awarenessMessage(6, 1, { version: 4 }));
    socket.send(awarenessMessage(5, 2, { version: 5, author: { name: "Ada" }, extra: 1 }));
    await until(watcher.peers, (peers) => peers.some(({ version }) => version === 5));
    expect(watcher.peers.get()).toEqual([
      { version: 1, author: (await rooms.ticket(member)).author },
      { version: 5, author: (await rooms.ticket(viewer)).author },
    ]);
  });
});

describe("on open sockets", () => {
  test("revoking a token, a sign-in, a guest link or a membership shuts its holder out", async () => {
    const { owner, member, viewer, admin } = rooms.team;
    const [browser, guest] = [await member.browser(), await addGuest(rooms.reviewId)];
    const bystander = await rooms.tab(owner);
    const revocations = [
      [admin, db().Token, admin.actor.credential.id, "id"],
      [browser, db().SignIn, browser.actor.credential.id, "id"],
      [guest, db().GuestLink, guest.linkId, "id"],
      [viewer, db().Membership, viewer.id, "userId"],
    ];
    for (const [person, table, id, column] of revocations) {
      const tab = await rooms.tab(person);
      await table.where({ [column]: id }).deleteAndCount();
      publish("access", id);
      await until(tab.status, (status) => status === "shut-out");
    }
    expect(bystander.status.get()).toBe("saved");
  });

  test("a lowered role ends writing, and the page is told", async () => {
    const { member } = rooms.team;
    const { socket, signals, outcome } = await rooms.socket(member);
    await db().Membership.where({ userId: member.id }).updateAndCount({ role: "viewer" });
    publish("access", member.id);
    await expect.poll(() => signals.at(-1).type).toBe("review-changed");
    socket.send(await noteMessage(member));
    expect(await outcome()).toBe(4403);
  });

  test("moving the review to the bin closes the room", async () => {
    const { closed } = await rooms.socket(rooms.team.owner);
    await db().Review.where({ id: rooms.reviewId }).updateAndCount({ deletedAt: new Date() });
    publish("review", rooms.reviewId);
    expect(await closed).toBe(4404);
  });
});
