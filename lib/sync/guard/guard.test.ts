import * as encoding from "lib0/encoding";
import { beforeEach, describe, expect, test } from "vitest";
import * as Y from "yjs";
import { LIMITS } from "@/lib/model/limits";
import { note, reply, texts } from "@/test/sync/entries";
import { ANN, BOB, GuardedRoom } from "@/test/sync/guarded-room";
import { clientIdIn, ROOT } from "../protocol";

let room, ann, bob;
const anns = note("ann", "Ann's", { id: "a" });
const bobs = (fields = {}) => note("bob", "Bob's", { id: "b", ...fields });
const BOBS = (random32, clock) => Y.createID(clientIdIn(2, random32), clock);

beforeEach(() => {
  room = new GuardedRoom();
  ann = room.tab(ANN);
  room.accept([ANN, ann.put(anns)]);
  bob = room.tab(BOB);
});

function item(id, { origin = null, key = "bob/b", values = [bobs()] } = {}) {
  return new Y.Item(id, null, origin, null, null, ROOT, key, new Y.ContentAny(values));
}

/** An update that no `Y.Doc` would make. Deletions are `[client, clock, length, clock, …]`. */
function forge(structs, deletions = []) {
  const encoder = new Y.UpdateEncoderV1();
  const write = (...numbers) =>
    numbers.forEach((n) => encoding.writeVarUint(encoder.restEncoder, n));
  write(structs.length);
  for (const struct of structs) {
    write(1, struct.id.client, struct.id.clock);
    struct.write(encoder, 0);
  }
  const [client, ...ranges] = deletions;
  write(...(client ? [1, client, ranges.length / 2, ...ranges] : [0]));
  return encoder.toUint8Array();
}

const set = (key, value) => bob.edit((root) => root.set(key, value));
const nest = (depth) => (depth === 0 ? 1 : [nest(depth - 1)]);
const codeNote = { kind: "code-annotation", id: "b", author: "bob", type: "comment", version: 1 };
const lines = { filePath: "a", side: "new", lineStart: 1, lineEnd: 1 };

describe("Bob is refused", () => {
  test.each([
    ["bytes that are no update", () => new Uint8Array([1, 2, 3]), "well-formed"],
    ["an update cut short", () => bob.put(bobs()).slice(0, 40), "well-formed"],
    ["deep nesting", () => set("bob/b", nest(50)), "well-formed"],
    ["a prototype", () => set("bob/b", JSON.parse('{"__proto__": {}}')), "well-formed"],
    ["a million values", () => set("bob/b", Array(1_100_000).fill(null)), "too many parts"],

    ["Ann's client id", () => room.tab(ANN).put(bobs()), "not in your slot"],
    ["the server's slot", () => forge([item(Y.createID(7, 0))]), "not in your slot"],
    ["a gap in the clock", () => forge([item(BOBS(9, 1))]), "does not have"],

    ["a GC struct", () => forge([new Y.GC(BOBS(9, 0), 5)]), "only plain values"],
    ["a Skip struct", () => forge([new Y.Skip(BOBS(9, 0), 5)]), "only plain values"],
    ["a nested type", () => set("bob/b", new Y.Map()), "only plain values"],
    ["binary content", () => set("bob/b", new Uint8Array(1)), "only plain values"],
    ["an array item", () => bob.edit(() => bob.doc.getArray("x").push([1])), "only the map"],
    ["another map", () => bob.edit(() => bob.doc.getMap("x").set("bob/b", 1)), "only the map"],

    ["a key of Ann's", () => bob.put(note("ann")), "Your keys"],
    ["a key of the server's", () => set("server/tombstone:a", {}), "Your keys"],
    ["a server's id under his name", () => set("bob/author:ann", {}), "Your keys"],
    ["overwriting Ann's note", () => bob.put({ ...anns, text: "x" }), "not in your slot"],
    ["an origin that is missing", () => forge([item(BOBS(9, 0), { origin: BOBS(8, 0) })]), "have"],
    ["an item as its own origin", () => forge([item(BOBS(9, 0), { origin: BOBS(9, 0) })]), "cycle"],
    [
      "a cycle of origins",
      () =>
        forge([item(BOBS(9, 0), { origin: BOBS(8, 0) }), item(BOBS(8, 0), { origin: BOBS(9, 0) })]),
      "cycle",
    ],
    [
      "a thousand conflicts",
      () => forge(Array.from({ length: 1002 }, (_, n) => item(BOBS(n + 9, 0)))),
      "conflicting",
    ],

    [
      "Ann's name in his value",
      () => set("bob/b", bobs({ author: "ann" })),
      "another author or id",
    ],
    ["another id in his value", () => set("bob/b", bobs({ id: "c" })), "another author or id"],
    ["an unknown field", () => bob.put(bobs({ admin: true })), "not valid"],
    ["a server's kind", () => bob.put({ kind: "tombstone", id: "b", author: "bob" }), "not valid"],
    ["a NUL", () => bob.put(bobs({ text: "\0" })), "NUL"],
    ["too long a comment", () => bob.put(bobs({ text: "한".repeat(22_000) })), "64 KiB"],
    ["two live values", () => forge([item(BOBS(9, 0), { values: [bobs(), bobs()] })]), "one value"],
    ["the id of Ann's note", () => bob.put(bobs({ id: "a" })), "belongs to another"],
    ["a version that is not there", () => bob.put(bobs({ version: 2 })), "does not exist"],
    ["a range backwards", () => bob.put(bobs({ range: { start: 5, end: 4 } })), "before it starts"],
    ["a range too long", () => bob.put(bobs({ range: { start: 0, end: 101 } })), "after the text"],
    ["a global note with a range", () => bob.put(bobs({ type: "GLOBAL_COMMENT" })), "no range"],
    [
      "a code note in a plan",
      () => bob.put({ ...codeNote, ...lines, originalText: "", createdAt: 1 }),
      "this is a plan",
    ],

    ["deleting Ann's note", () => bob.edit((root) => root.delete("ann/a")), "not in your slot"],
    ["deleting the future", () => forge([], [BOBS(9, 0).client, 0, 2 ** 40]), "does not have"],
    ["deletions out of order", () => forge([], [ann.doc.clientID, 1, 1, 0, 1]), "out of order"],
  ])("%s, and nothing changes", (_, make, reason) => {
    const before = Y.encodeStateAsUpdate(room.doc);
    expect(() => room.accept([BOB, make()])).toThrow(reason);
    expect(Y.encodeStateAsUpdate(room.doc)).toEqual(before);
  });

  test("the id of a note that Ann has deleted, which she can still bring back", () => {
    room.accept([ANN, ann.edit((root) => root.delete("ann/a"))]);
    expect(() => room.accept([BOB, bob.put(bobs({ id: "a" }))])).toThrow("belongs to another");
    room.accept([ANN, ann.put(anns)]);
    expect(texts(room.entries)).toEqual({ a: "Ann's" });
  });

  test("an id that Ann takes earlier in the same batch", () => {
    const batch = [
      [ANN, ann.put(note("ann", "first", { id: "b" }))],
      [BOB, bob.put(bobs())],
    ];
    expect(() => room.accept(...batch)).toThrow("belongs to another");
  });
});

test("an edit cannot move a note or a reply", () => {
  const moved = { ...anns, range: { start: 0, end: 1 } };
  expect(() => room.accept([ANN, ann.put(moved)])).toThrow("cannot be moved");
  room.accept([BOB, bob.put(reply("bob", "a", "x", { id: "r" }))]);
  const rehomed = bob.put(reply("bob", "z", "x", { id: "r" }));
  expect(() => room.accept([BOB, rehomed])).toThrow("cannot be moved");
});

test("a viewer may resend the room, but neither write nor delete what was theirs", () => {
  const viewer = { ...ANN, canWrite: false };
  const { draft } = room.accept([viewer, Y.encodeStateAsUpdate(room.doc)]);
  expect(draft.items.size + draft.heads.size).toBe(0);
  expect(() => room.accept([viewer, room.tab(ANN).put(note("ann"))])).toThrow("not write");
  const deletion = ann.edit((root) => root.delete("ann/a"));
  expect(() => room.accept([viewer, deletion])).toThrow("not write");
});

test("a forged copy of an item that the server has is dropped", () => {
  const forged = item(Y.createID(ann.doc.clientID, 0), { key: "ann/a", values: ["forged"] });
  const { update } = room.accept([BOB, forge([forged])]);
  expect([...update]).toEqual([0, 0]);
});

test("text that was replaced before it arrived is never stored", () => {
  const tab = room.tab(BOB, { gc: false });
  for (const text of ["secret", "secret too", "public"]) tab.put(bobs({ text }));
  const { update } = room.accept([BOB, Y.encodeStateAsUpdate(tab.doc)]);
  expect(Buffer.from(update).includes("secret")).toBe(false);
  expect(texts(room.entries)).toEqual({ a: "Ann's", b: "public" });
});

test.each([
  ["entries", LIMITS.entriesPerReview - 1, "20,000 notes"],
  ["length", LIMITS.discussionLength - 50, "64 MiB"],
])("a review that is full of %s takes edits and deletions, and no more", (field, used, limit) => {
  room.usage[field] = used;
  room.accept([BOB, bob.put(bobs())]);
  expect(() => room.accept([BOB, room.tab(BOB).put(note("bob"))])).toThrow(limit);
  room.accept([BOB, bob.put(bobs({ text: "edit" }))]);
  room.accept([BOB, bob.edit((root) => root.delete("bob/b"))]);
  expect(room.usage[field]).toBe(used);
});
