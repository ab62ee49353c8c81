import * as fc from "fast-check";
import { expect, test } from "vitest";
import { directFate, inDocumentOrder, toDiscussion } from "@/lib/model/thread";
import { createPlacer } from "./place-threads";

const place = (thread) => ({ ...thread, ...directFate(thread, 1) });

const id = fc.constantFrom(..."abcdefg");
const time = fc.nat(3);
const entry = fc.oneof(
  fc.record({
    kind: fc.constant("annotation"),
    id,
    type: fc.constantFrom("COMMENT", "GLOBAL_COMMENT"),
    version: fc.constant(1),
    range: fc.option(fc.nat(3).map((start) => ({ start, end: 9 }))),
    createdA: time,
  }),
  fc.record({ kind: fc.constant("reply"), id, thread: id, createdAt: time }),
  fc.record({ kind: fc.constant("reaction"), id, target: id }),
  id.map((thread) => ({ kind: "thread-state", id: `state:${thread}`, thread })),
);

test("after any edits, the threads are those of a fresh start", async () => {
  const edits = fc.array(fc.array(fc.oneof(entry, entry, id), { maxLength: 3 }), { size: "large" });
  await fc.assert(
    fc.property(edits, (batches) => {
      const placeAll = createPlacer(place);
      let entries = new Map();
      for (const batch of batches) {
        entries = new Map(entries);
        for (const edit of batch) {
          if (typeof edit === "string") entries.delete(edit);
          else entries.set(edit.id, edit);
        }
        const fresh = toDiscussion(entries.values()).threads.map(place).sort(inDocumentOrder);
        expect(placeAll(entries).threads).toEqual(fresh);
      }
    }),
    { seed: 1, numRuns: 60 },
  );
});

test("a reply leaves other threads as the same objects", () => {
  const note = (id) => ({ kind: "annotation", id, type: "GLOBAL_COMMENT", createdA: 1 });
  const placeAll = createPlacer(place);
  const entries = new Map(["a", "b"].map((id) => [id, note(id)]));
  const [a, b] = placeAll(entries).threads;
  const reply = { kind: "reply", id: "c", thread: "b", createdAt: 2 };
  const { threads } = placeAll(new Map(entries).set("c", reply));
  expect(threads[0]).toBe(a);
  expect(threads[1]).toEqual({ ...b, replies: [reply] });
});
