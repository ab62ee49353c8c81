/** Two hubs on one database are as two processes. test/sync/faults.test.ts runs real ones. */
import { afterEach, expect, test, vi } from "vitest";
import * as Y from "yjs";
import { identityOf } from "@/lib/access/actor";
import { pool } from "@/lib/db/client";
import { until } from "@/test/sync/clients";
import { note, texts } from "@/test/sync/entries";
import { useRooms } from "@/test/sync/rooms";
import { eraseEntries, readEntries, writeEntries } from "../entries";
import { stageAuthors, stagePut } from "../guard/stage-command";
import { compact } from "../storage/compact";
import { Hub, hub } from "./hub";

const rooms = useRooms();
const owner = () => identityOf(rooms.team.owner.actor);
const writeHere = (...put) => writeEntries(rooms.reviewId, owner(), () => ({ put }));
const stored = async () => Object.values(texts(await readEntries(rooms.reviewId))).sort();
const others = [];

afterEach(async () => {
  vi.useRealTimers();
  for (const other of others.splice(0)) await other.close();
});

/** With `cutOff`, no notice passes either way. */
async function otherProcess({ cutOff = false } = {}) {
  const other = new Hub();
  others.push(other);
  if (cutOff) Object.assign(other, { heard() {} }).cluster.send = () => {};
  const room = await other.open(rooms.reviewId);
  const write = (entry) =>
    new Promise((committed, failed) => {
      const stage = (draft) => [stageAuthors(draft, [owner()]), stagePut(draft, entry)];
      room.writes.push({ actorId: owner().id, source: "command", stage, committed, failed });
    });
  return { room, write };
}

test("writes that race from two processes all land, once each", async () => {
  const { write } = await otherProcess({ cutOff: true });
  const writer = async (send, name) => {
    for (let count = 0; count < 10; count++) await send(note(owner().id, `${name}${count}`));
  };
  await Promise.all([writer(writeHere, "a"), writer(write, "b")]);
  expect(new Set(await stored()).size).toBe(20);
  const events = await pool().query(`SELECT FROM "Event" WHERE "reviewId" = $1`, [rooms.reviewId]);
  expect(events.rowCount).toBe(20);
});

test("a process that fell behind a compaction does not reuse a number of the log", async () => {
  const { write } = await otherProcess({ cutOff: true });
  for (const text of ["a", "b"]) await writeHere(note(owner().id, text));
  const { replica } = await hub().open(rooms.reviewId);
  await compact(pool(), rooms.reviewId, replica.seq, Y.encodeStateAsUpdate(replica.state.doc));
  await write(note(owner().id, "c"));
  await hub().close();
  expect(await stored()).toEqual(["a", "b", "c"]);
});

test("a process that has not heard of an erasure still obeys it", async () => {
  const secret = note(owner().id, "secret");
  await writeHere(secret);
  const { room, write } = await otherProcess({ cutOff: true });
  await eraseEntries(rooms.reviewId, owner(), [secret.id]);
  await expect(write({ ...secret, text: "secret again" })).rejects.toMatchObject({ code: "gone" });
  expect(texts(room.replica.state.entries)).toEqual({});
});

test.each([
  ["by notice", false],
  ["even when the notice is lost", true],
])("a page gets another process's write, %s", async (_, cutOff) => {
  const tab = await rooms.tab(rooms.team.member);
  const entry = note(owner().id);
  await (await otherProcess({ cutOff })).write(entry);
  await until(tab.entries, (entries) => entries.has(entry.id));
  expect(tab.entries.get().get(entry.id)).toEqual(entry);
});

test("presence crosses to a process that loads the room later, and so does leaving", async () => {
  const tab = await rooms.tab(rooms.team.member);
  const { room } = await otherProcess();
  const names = () => room.presence.states().map(([, , json]) => JSON.parse(json).author.name);
  await expect.poll(names, { timeout: 10_000 }).toEqual(["Mina"]);
  tab.destroy();
  await expect.poll(names, { timeout: 10_000 }).toEqual([]);
});

test("a room is unloaded once it has been idle, and not while someone is in it", async () => {
  await rooms.tab(rooms.team.member);
  await otherProcess();
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 60_000, shouldAdvanceTime: true });
  await expect.poll(() => others[0].rooms.size, { timeout: 10_000 }).toBe(0);
  expect(hub().rooms.has(rooms.reviewId)).toBe(true);
});
