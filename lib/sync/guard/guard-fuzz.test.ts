/** The guard leans on Yjs's internals. These hold it to what Yjs really does. */
import * as fc from "fast-check";
import { expect, test } from "vitest";
import * as Y from "yjs";
import { note } from "@/test/sync/entries";
import { ANN, BOB, GuardedRoom } from "@/test/sync/guarded-room";
import { ROOT } from "../protocol";

const step = fc.record({
  tab: fc.nat(4),
  action: fc.constantFrom("put", "put", "put", "delete", "send", "resend", "commit", "receive"),
  slot: fc.nat(1),
});
const clients = fc.uniqueArray(fc.nat(), { minLength: 5, maxLength: 5 });
const snapshotOf = ({ doc }) => Buffer.from(Y.encodeStateAsUpdate(doc)).toString("hex");

test("honest tabs are never refused, and all converge on what plain Yjs gives", async () => {
  const property = fc.property(
    clients,
    fc.array(step, { minLength: 40, maxLength: 150 }),
    (ids, steps) => {
      const room = new GuardedRoom();
      const plain = new Y.Doc();
      const tabs = [ANN, ANN, ANN, BOB, BOB].map((sender, index) => ({
        ...room.tab(sender, { random32: ids[index], gc: index !== 0 }),
        unsent: [],
        unread: [],
      }));
      const batch = [];

      function commit() {
        const before = new Map(room.entries);
        const { draft, update } = room.accept(...batch.splice(0));
        for (const [id, entry] of draft.written) {
          if (entry) before.set(id, entry);
          else before.delete(id);
        }
        // What the guard foresaw is what the rows and the timeline are told.
        expect(room.entries).toEqual(before);
        expect(room.usage).toEqual(draft.usage);
        for (const tab of tabs) tab.unread.push(update);
      }

      function run({ tab: index, action, slot }, count) {
        const tab = tabs[index];
        const { id: author } = tab.sender.author;
        const id = `${author}${slot}`;
        const made = (update) => update && (tab.unsent.push(update), Y.applyUpdate(plain, update));
        if (action === "put") made(tab.put(note(author, `text ${count}`, { id })));
        if (action === "delete") made(tab.edit((root) => root.delete(`${author}/${id}`)));
        if (action === "send") batch.push(...tab.unsent.splice(0).map((u) => [tab.sender, u]));
        if (action === "resend") batch.push([tab.sender, Y.encodeStateAsUpdate(tab.doc)]);
        if (action === "commit") commit();
        if (action === "receive") for (const u of tab.unread.splice(0)) Y.applyUpdate(tab.doc, u);
      }

      steps.forEach(run);
      for (const action of ["send", "commit", "receive"])
        tabs.forEach((_, tab) => run({ tab, action }));
      const expected = plain.getMap(ROOT).toJSON();
      for (const { root } of [room, ...tabs]) expect(root.toJSON()).toEqual(expected);
      expect(snapshotOf(room)).toBe(snapshotOf(room.reader));
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

test("a corrupted update is refused, or changes only its sender's entries, as foreseen", async () => {
  const corruption = fc.array(fc.tuple(fc.nat(), fc.oneof(fc.nat(12), fc.nat(255))), {
    minLength: 1,
    maxLength: 3,
  });
  const reaction = (author, id) => ({ kind: "reaction", id, author, target: "t", emoji: "👍" });
  const outcomes = { accepted: 0, refused: 0 };
  const property = fc.property(corruption, (flips) => {
    const room = new GuardedRoom();
    room.accept([ANN, room.tab(ANN).put(reaction("ann", "a"))]);
    room.accept([BOB, room.tab(BOB).put(reaction("bob", "b"))]);
    const bob = room.tab(BOB);
    for (const id of ["b", "b", "c", "d"]) bob.put(reaction("bob", id));
    bob.root.delete("bob/c");
    const update = Y.encodeStateAsUpdate(bob.doc);
    for (const [at, byte] of flips) update[at % update.length] = byte;

    try {
      const { draft } = room.accept([BOB, update]);
      for (const [id, entry] of draft.written) expect(room.entries.get(id)).toEqual(entry);
      outcomes.accepted++;
    } catch (error) {
      if (error.name !== "Problem") throw error;
      outcomes.refused++;
    }
    const others = [...room.root].filter(([key]) => !key.startsWith("bob/"));
    expect(others).toEqual([["ann/a", reaction("ann", "a")]]);
    expect(room.doc.store).toMatchObject({ pendingStructs: null, pendingDs: null });
    expect(snapshotOf(room)).toBe(snapshotOf(room.reader));
    expect([...room.doc.share.keys()]).toEqual([ROOT]);
  });
  await fc.assert(property, { seed: 1, numRuns: 1500 });
  expect(Math.min(outcomes.accepted, outcomes.refused)).toBeGreaterThan(50);
});
