import { values } from "idb-keyval";
import { describe, expect, test, vi } from "vitest";
import { identityOf } from "@/lib/access/actor";
import { publish } from "@/lib/db/bus";
import { db, pool } from "@/lib/db/client";
import { count } from "@/lib/db/query";
import { until } from "@/test/sync/clients";
import { note, texts } from "@/test/sync/entries";
import { useRooms } from "@/test/sync/rooms";
import { eraseEntries, readEntries } from "../entries";
import { closeRooms } from "../server";
import { pageSnapshot } from "../ticket";

const database = vi.hoisted(() => ({ epoch: "first" }));
vi.mock("@/lib/db/settings", () => ({ databaseEpoch: async () => database.epoch }));

const rooms = useRooms();
const stored = async () => texts(await readEntries(rooms.reviewId));
const sees = (tab, id, text) => until(tab.entries, (entries) => entries.get(id)?.text === text);
const becomes = (tab, status) => until(tab.status, (now) => now === status);
const offered = (tab) => tab.unsaved.get().map(({ text }) => text);

/** The owner's page, with one saved note. */
async function pageWithNote() {
  const { owner } = rooms.team;
  const device = rooms.device(owner);
  const tab = await rooms.tab(owner, device);
  const entry = note(owner.id, "first");
  tab.put(entry);
  await tab.whenSaved();
  const goOffline = () => (device.cut(), becomes(tab, "offline"));
  return { owner, device, tab, entry, goOffline };
}

test("a teammate sees a note come, change and go, and `saved` means committed", async () => {
  const theirs = await rooms.tab(rooms.team.member);
  const { tab, entry, owner } = await pageWithNote();
  await sees(theirs, entry.id, "first");
  const unchanged = theirs.entries.get().get(entry.id);

  const second = note(owner.id, "second", { label: undefined });
  tab.put(second);
  expect([tab.status.get(), tab.entries.get().has(second.id)]).toEqual(["saving", true]);
  await tab.whenSaved();
  expect(await count(db().Entry.where({ id: second.id }))).toBe(1);
  await sees(theirs, second.id, "second");
  expect(theirs.entries.get().get(entry.id)).toBe(unchanged);

  tab.put({ ...entry, text: "nul \0 and half \ud83d" });
  tab.remove(second.id);
  await Promise.all([tab.whenSaved(), sees(theirs, second.id, undefined)]);
  expect(theirs.entries.get()).toEqual(tab.entries.get());
  expect(await stored()).toEqual({ [entry.id]: "nul � and half �" });
});

test("a page shows the notes that came with it, then catches up with what has changed", async () => {
  const { tab, entry, owner } = await pageWithNote();
  const snapshot = await pageSnapshot(rooms.reviewId);
  const later = note(owner.id, "later");
  tab.put(later);
  await eraseEntries(rooms.reviewId, identityOf(owner.actor), [entry.id]);
  await tab.whenSaved();

  const theirs = await rooms.tab(rooms.team.viewer, undefined, snapshot);
  expect(theirs.status.get()).toBe("connecting");
  expect(texts(theirs.entries.get())).toEqual({ [entry.id]: "first" });
  await theirs.whenSaved();
  expect(texts(theirs.entries.get())).toEqual({ [later.id]: "later" });
});

test("a page is sent the room once, and after reconnecting only what it lacks", async () => {
  const { tab, owner } = await pageWithNote();
  tab.put(note(owner.id, "x".repeat(50_000)));
  await tab.whenSaved();
  const device = rooms.device(rooms.team.member);
  const received = () => [...device.sockets][0]._socket.bytesRead;
  const theirs = await rooms.tab(rooms.team.member, device);
  theirs.put(note(rooms.team.member.id, "after all that came before"));
  await theirs.whenSaved();
  expect(received()).toBeLessThan(60_000);

  device.cut();
  await becomes(theirs, "offline");
  device.online = true;
  await theirs.whenSaved();
  expect(received()).toBeLessThan(5000);
});

test("a large room does not come with its page", async () => {
  const { tab, owner } = await pageWithNote();
  for (let count = 0; count < 5; count++) tab.put(note(owner.id, "x".repeat(60_000)));
  await tab.whenSaved();
  expect(await pageSnapshot(rooms.reviewId)).toBeUndefined();
});

test("peers and their selections come and go, other tabs of one user included", async () => {
  const { owner, viewer } = rooms.team;
  const [first, second, third] = await Promise.all([owner, owner, viewer].map((p) => rooms.tab(p)));
  third.setWhereabouts({ version: 1, selection: { start: 1, end: 4 } });
  await until(first.peers, (peers) => peers.length === 2 && peers.some((peer) => peer.selection));
  expect(first.peers.get().find((peer) => peer.selection).author.name).toBe("Vic");
  second.destroy();
  await until(first.peers, (peers) => peers.length === 1);
});

test("a page hears that the review has changed", async () => {
  const { tab } = await pageWithNote();
  const heard = new Promise((resolve) => tab.onReviewChanged(() => resolve(true)));
  publish("review", rooms.reviewId);
  expect(await heard).toBe(true);
});

test("while writes fail nobody sees the note, the page says so, and it recovers", async () => {
  const { tab, owner } = await pageWithNote();
  const theirs = await rooms.tab(rooms.team.member);
  await pool().query(`ALTER TABLE "Entry" ADD CONSTRAINT fails CHECK (id <> 'held')`);
  tab.put(note(owner.id, "patient", { id: "held" }));
  await becomes(tab, "delayed");
  const joiner = await rooms.tab(rooms.team.member);
  expect([theirs, joiner].map(({ entries }) => entries.get().has("held"))).toEqual([false, false]);

  await pool().query(`ALTER TABLE "Entry" DROP CONSTRAINT fails`);
  await Promise.all([tab.whenSaved(), sees(theirs, "held", "patient")]);
});

describe("offline", () => {
  test("notes merge on reconnect, also with one typed just as the socket opens", async () => {
    const { tab, device, entry, owner, goOffline } = await pageWithNote();
    await goOffline();
    tab.put({ ...entry, text: "edited" });
    const Socket = device.WebSocket;
    const send = Socket.prototype.send;
    const sent = vi.spyOn(Socket.prototype, "send").mockImplementationOnce(function (data) {
      send.call(this, data);
      tab.put(note(owner.id, "hasty"));
    });
    device.online = true;
    await tab.whenSaved();
    expect(Object.values(await stored())).toEqual(["edited", "hasty"]);
    expect(new Set(sent.mock.contexts).size).toBe(1);
  });

  test("notes merge after the tab was closed, even from a page that never connected", async () => {
    const { tab, device, entry, owner, goOffline } = await pageWithNote();
    await goOffline();
    tab.put({ ...entry, text: "edited" });
    tab.destroy();
    const blind = await rooms.tab(owner, device);
    const added = note(owner.id, "added");
    blind.put(added);
    blind.destroy();

    device.online = true;
    const next = await rooms.tab(owner, device);
    await sees(next, added.id, "added");
    await next.whenSaved();
    expect(await stored()).toEqual({ [entry.id]: "edited", [added.id]: "added" });
    expect((await values(device.store)).map(({ state }) => state)).toEqual(["held", "held"]);
  });

  test("a change whose confirmation was lost does not come back over a later one", async () => {
    const { tab, device, entry, owner } = await pageWithNote();
    const laptop = await rooms.tab(owner);
    tab.put({ ...entry, text: "second" });
    tab.destroy();
    await sees(laptop, entry.id, "second");
    laptop.remove(entry.id);
    await laptop.whenSaved();

    const next = await rooms.tab(owner, device);
    await expect.poll(() => values(device.store)).toEqual([]);
    expect([await stored(), offered(next)]).toEqual([{}, []]);
  });

  test("two tabs that edit one note agree, and the losing text is handed back", async () => {
    const { tab, device, entry, owner, goOffline } = await pageWithNote();
    const other = await rooms.tab(owner, device);
    await Promise.all([goOffline(), becomes(other, "offline")]);
    tab.put({ ...entry, text: "left" });
    other.put({ ...entry, text: "right" });
    device.online = true;
    await Promise.all([tab.whenSaved(), other.whenSaved()]);

    const winner = (await stored())[entry.id];
    await Promise.all([sees(tab, entry.id, winner), sees(other, entry.id, winner)]);
    const loser = winner === "left" ? "right" : "left";
    expect(new Set([...offered(tab), ...offered(other)])).toEqual(new Set([loser]));
  });

  test("a tab cannot bring an erased note back, and keeps no copy of it", async () => {
    const { tab, device, entry, owner, goOffline } = await pageWithNote();
    await goOffline();
    const innocent = note(owner.id, "innocent");
    tab.put({ ...entry, text: "first, and more" });
    tab.put(innocent);
    await eraseEntries(rooms.reviewId, identityOf(rooms.team.admin.actor), [entry.id]);
    device.online = true;
    await tab.whenSaved();

    expect(await stored()).toEqual({ [innocent.id]: "innocent" });
    expect([texts(tab.entries.get()), offered(tab)]).toEqual([await stored(), []]);
    expect(JSON.stringify(await values(device.store))).not.toContain("first,");
    expect((await values(device.store)).map(({ id }) => id)).toEqual([innocent.id]);
  });
});

describe("refusal", () => {
  test("saves the good notes, and keeps the bad one's text until it is dismissed", async () => {
    const { tab, device, owner } = await pageWithNote();
    tab.put(note(owner.id, "bad", { version: 9 }));
    tab.put(note(owner.id, "good"));
    await tab.whenSaved();
    expect([Object.values(await stored()), offered(tab)]).toEqual([["first", "good"], ["bad"]]);
    expect(texts(tab.entries.get())).toEqual(await stored());

    const reloaded = await rooms.tab(owner, device);
    await expect.poll(() => offered(reloaded)).toEqual(["bad"]);
    reloaded.dismissUnsaved();
    expect((await values(device.store)).map(({ state }) => state)).toEqual(["held", "held"]);
  });

  test("hands back what someone wrote before learning that they are now a viewer", async () => {
    const { tab, device, owner, goOffline } = await pageWithNote();
    await goOffline();
    tab.put(note(owner.id, "too late"));
    await db().Membership.where({ userId: owner.id }).updateAndCount({ role: "viewer" });
    device.online = true;
    await tab.whenSaved();
    expect([Object.values(await stored()), offered(tab)]).toEqual([["first"], ["too late"]]);
  });

  test("shuts a page out rather than write as whoever has signed in since", async () => {
    const { tab, device, owner, goOffline } = await pageWithNote();
    await goOffline();
    tab.put(note(owner.id, "mine"));
    Object.assign(device, { headers: rooms.team.member.headers, online: true });
    await becomes(tab, "shut-out");
    expect((await values(device.store)).map(({ state }) => state)).toContain("pending");
  });
});

describe("after a restore", () => {
  async function loseNewerNote(closeTab) {
    const { tab, device, owner, goOffline } = await pageWithNote();
    const { reviewId } = rooms;
    const { roomSeq } = await db().Review.first({ id: reviewId });
    tab.put(note(owner.id, "newer"));
    await tab.whenSaved();
    await goOffline();
    if (closeTab) tab.destroy();
    await closeRooms();
    await db()
      .RoomUpdate.where({ reviewId })
      .where(({ seq }) => seq.gt(roomSeq))
      .deleteAndCount();
    await db().Review.where({ id: reviewId }).updateAndCount({ roomSeq });
    database.epoch += "+";
    device.online = true;
    return closeTab ? rooms.tab(owner, device) : tab;
  }

  test.each([
    ["an open page", false],
    ["the next page", true],
  ])("%s offers the notes that were lost", async (_, closeTab) => {
    const tab = await loseNewerNote(closeTab);
    await until(tab.unsaved, (entries) => entries.length > 0);
    expect([offered(tab), Object.values(await stored())]).toEqual([["newer"], ["first"]]);

    tab.put(tab.unsaved.get()[0]);
    await tab.whenSaved();
    expect([offered(tab), Object.values(await stored())]).toEqual([[], ["first", "newer"]]);
  });
});
