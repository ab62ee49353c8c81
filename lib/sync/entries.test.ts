import { describe, expect, test } from "vitest";
import * as Y from "yjs";
import { identityOf } from "@/lib/access/actor";
import { db, pool } from "@/lib/db/client";
import { count } from "@/lib/db/query";
import { Problem } from "@/lib/model/problem";
import { until } from "@/test/sync/clients";
import { addReview, note, PLAN, reply, texts } from "@/test/sync/entries";
import { useRooms } from "@/test/sync/rooms";
import { admitAuthor, eraseEntries, eraseQuotes, readEntries, writeEntries } from "./entries";
import { hub } from "./room/hub";
import { closeRooms } from "./server";
import { compact } from "./storage/compact";

const rooms = useRooms();
const owner = () => identityOf(rooms.team.owner.actor);
const write = (changes, reviewId = rooms.reviewId) =>
  writeEntries(reviewId, owner(), () => changes);
const stored = async (reviewId = rooms.reviewId) => texts(await readEntries(reviewId));
const timeline = () =>
  db()
    .Event.where({ reviewId: rooms.reviewId })
    .orderBy(({ id }) => id.asc())
    .all();

async function compactNow() {
  const { replica } = await hub().open(rooms.reviewId);
  await compact(pool(), rooms.reviewId, replica.seq, Y.encodeStateAsUpdate(replica.state.doc));
}

function threadState(thread, fields) {
  return {
    kind: "thread-state",
    id: `thread-state:${thread}`,
    author: "server",
    thread,
    ...fields,
  };
}

async function tablesHolding(text) {
  const { rows } = await pool().query(
    `SELECT 'log' AS name FROM "RoomUpdate" WHERE position($1::bytea IN data) > 0
     UNION SELECT 'snapshot' FROM "RoomSnapshot" WHERE position($1::bytea IN data) > 0
     UNION SELECT 'entries' FROM "Entry" WHERE value::text LIKE $2
     UNION SELECT 'events' FROM "Event" WHERE detail::text LIKE $2 ORDER BY 1`,
    [Buffer.from(text), `%${text}%`],
  );
  return rows.map(({ name }) => name);
}

test("authors who arrive together get a slot each, and keep it under a new name", async () => {
  const guests = ["a", "b", "c"].map((id) => ({ id, kind: "guest", name: id }));
  const admitted = await Promise.all(guests.map((guest) => admitAuthor(rooms.reviewId, guest)));
  expect(admitted.map(({ slot }) => slot)).toEqual([1, 2, 3]);
  await closeRooms();
  const renamed = await admitAuthor(rooms.reviewId, { ...guests[1], name: "Bea" });
  expect(renamed).toMatchObject({ slot: 2, name: "Bea" });
});

test("entries, their rows and the review's activity follow each write", async () => {
  const { reviewId } = rooms;
  const activity = async () => (await db().Review.first({ id: reviewId })).activityAt;
  await db()
    .Review.where({ id: reviewId })
    .updateAndCount({ activityAt: new Date(0) });
  await admitAuthor(reviewId, owner());
  expect(await activity()).toEqual(new Date(0));

  const [kept, dropped] = [note(owner().id, "one"), note(owner().id, "two")];
  await write({ put: [kept, dropped] });
  await write({ put: [{ ...kept, text: "한 🚀 \\ \" '" }], remove: [dropped.id] });
  await closeRooms();

  expect(await stored()).toEqual({ [kept.id]: "한 🚀 \\ \" '" });
  const rows = await db().Entry.where({ reviewId, kind: "annotation" }).all();
  expect(rows.map(({ value }) => value)).toEqual([{ ...kept, text: "한 🚀 \\ \" '" }]);
  expect(await activity()).not.toEqual(new Date(0));
});

test("a command is all or nothing, and does not fail the others in its batch", async () => {
  const [good, half] = [note(owner().id), note(owner().id)];
  const results = await Promise.allSettled([
    write({ put: [half, note(owner().id, "bad", { version: 2 })] }),
    writeEntries(rooms.reviewId, owner(), () => {
      throw new Problem("conflict", "No.");
    }),
    write({ put: [good] }),
  ]);
  expect(results.map(({ reason }) => reason?.code)).toEqual(["invalid", "conflict", undefined]);
  expect(Object.keys(await stored())).toEqual([good.id]);
});

test("a range may reach the end of a version in UTF-16 units, and no further", async () => {
  const upTo = (end) => write({ put: [note(owner().id, "x", { range: { start: 0, end } })] });
  await upTo(PLAN.length);
  await expect(upTo(PLAN.length + 1)).rejects.toThrow("ends after the text of version 1");
});

test("a version added since the room was loaded takes notes", async () => {
  await write({});
  const first = await db().Version.first({ reviewId: rooms.reviewId });
  await db().Version.create({ ...first, files: undefined, number: 2 });
  await write({ put: [note(owner().id, "later", { version: 2 })] });
  expect(Object.values(await stored())).toEqual(["later"]);
});

test("a review that does not exist is not found", async () => {
  await expect(readEntries("missing")).rejects.toMatchObject({ code: "not-found" });
  await write({});
  await db().Review.where({ id: rooms.reviewId }).deleteAndCount();
  await expect(write({ put: [note(owner().id)] })).rejects.toMatchObject({ code: "not-found" });
});

test("one room's failing write does not fail another's in the same statement", async () => {
  const other = await addReview(rooms.team);
  await Promise.all([write({}), write({}, other)]);
  await pool().query(`ALTER TABLE "Entry" ADD CONSTRAINT fails CHECK (id <> 'poison')`);
  const results = await Promise.allSettled([
    write({ put: [note(owner().id, "no", { id: "poison" })] }),
    write({ put: [note(owner().id, "yes")] }, other),
  ]);
  await pool().query(`ALTER TABLE "Entry" DROP CONSTRAINT fails`);
  expect(results.map(({ reason }) => reason?.code)).toEqual(["unavailable", undefined]);
  expect([await stored(), Object.values(await stored(other))]).toEqual([{}, ["yes"]]);
});

test("a log that is mostly replaced text is compacted, and one of new text is not", async () => {
  const { replica } = await hub().open(rooms.reviewId);
  const rows = async () => {
    await replica.compactIfDue();
    return count(db().RoomUpdate.where({ reviewId: rooms.reviewId }));
  };
  const notes = [1, 2].map(() => note(owner().id, "x".repeat(60_000)));
  await write({ put: notes });
  expect(await rows()).toBe(1);
  await write({ put: notes.map((entry) => ({ ...entry, text: "y".repeat(60_000) })) });
  expect(await rows()).toBe(0);
});

test("a large import, and an edit of all of it, reach a page and survive a restart", async () => {
  const tab = await rooms.tab(rooms.team.owner);
  const many = Array.from({ length: 2500 }, () => note(owner().id, "new"));
  for (const entry of many.slice(0, 2)) tab.put(entry);
  await tab.whenSaved();
  await write({ put: many });
  await write({ put: many.map((entry) => ({ ...entry, text: "edited" })) });
  const expected = Object.fromEntries(many.map(({ id }) => [id, "edited"]));
  await until(tab.entries, (entries) => Object.values(texts(entries)).every((t) => t === "edited"));
  expect([texts(tab.entries.get()), tab.unsaved.get()]).toEqual([expected, []]);
  await closeRooms();
  expect(await stored()).toEqual(expected);
});

test("the timeline has every step, also of one batch, after compaction and a restart", async () => {
  const { id } = owner();
  const first = note(id, "first");
  const answer = reply(id, first.id, "x".repeat(1000), { mentions: ["mina"] });
  const stamp = { by: id, at: 1 };
  await Promise.all([
    write({ put: [first] }),
    write({ put: [{ ...first, text: "second" }] }),
    write({ put: [answer] }),
    write({ put: [{ ...answer, text: "y".repeat(1000) }] }),
    write({ put: [threadState(first.id, { resolved: stamp })] }),
    write({ put: [threadState(first.id, { accepted: stamp })] }),
    write({ put: [threadState(first.id, { placed: { version: 1, start: 0, end: 1 } })] }),
  ]);
  await compactNow();
  expect(await count(db().RoomUpdate.where({ reviewId: rooms.reviewId }))).toBe(0);
  await write({ remove: [answer.id, first.id] });
  await closeRooms();

  expect(await stored()).toEqual({});
  const events = await timeline();
  expect(events.map(({ type, detail, notify }) => [type, detail.text?.[0], notify])).toEqual([
    ["note.added", "f", false],
    ["note.edited", "s", false],
    ["reply.added", "x", true],
    ["reply.edited", "y", false],
    ["thread.resolved", undefined, false],
    ["thread.accepted", undefined, false],
    ["thread.reopened", undefined, false],
    ["thread.placed", undefined, false],
    ["reply.deleted", "y", false],
    ["note.deleted", "s", false],
  ]);
  expect(events.every((event) => event.actorId === id && event.detail.thread === first.id)).toBe(
    true,
  );
});

describe("erasure", () => {
  test("removes a note's text, past and present, from every table, and bars its id", async () => {
    const [secret, other] = [note(owner().id, "hunter2"), note(owner().id, "other")];
    await write({ put: [secret, other] });
    await compactNow();
    await write({ put: [{ ...secret, text: "hunter2 again" }] });
    expect(await tablesHolding("hunter2")).toEqual(["entries", "events", "log", "snapshot"]);

    await eraseEntries(rooms.reviewId, owner(), [secret.id]);
    expect(await tablesHolding("hunter2")).toEqual([]);
    await closeRooms();
    expect(Object.keys(await stored())).toEqual([other.id]);
    expect((await timeline()).at(-1)).toMatchObject({ type: "entry.erased", entryId: secret.id });
    await expect(write({ put: [secret] })).rejects.toMatchObject({ code: "gone" });
  });

  test("reaches a note that its author has already deleted", async () => {
    const secret = note(owner().id, "hunter3");
    await write({ put: [secret] });
    await write({ remove: [secret.id] });
    await eraseEntries(rooms.reviewId, owner(), [secret.id]);
    expect(await tablesHolding("hunter3")).toEqual([]);
  });

  test("of a version takes its quotes, keeps the comments, and refuses new quotes", async () => {
    const quoting = () => note(owner().id, "rotate it", { originalText: "hunter4" });
    await write({ put: [quoting()] });
    const erased = { content: "", erasedAt: new Date() };
    await db().Version.where({ reviewId: rooms.reviewId }).updateAndCount(erased);
    await eraseQuotes(rooms.reviewId, owner(), 1);

    await expect(write({ put: [quoting()] })).rejects.toMatchObject({ code: "gone" });
    expect(await tablesHolding("hunter4")).toEqual([]);
    expect(Object.values(await stored())).toEqual(["rotate it"]);
  });
});
