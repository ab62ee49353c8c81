import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { fixture, fixtures } from "@/test/support/share-links";
import { sharedReview } from "@/test/support/shared-review";
import { checkReview } from "./check-review";
import { keysOf } from "./keys";
import { encodeLink, readLink } from "./link";
import { readReview } from "./read-review";
import { writeReview } from "./write-review";

const viaLink = (review, target) => readLink(encodeLink(writeReview(review, target), "")).payload;

describe.each(fixtures)("$name", ({ payload, expect: selections }) => {
  test.each(["\n", "\r\n"])("places every note on its passage, with %j", (lineEnd) => {
    const convert = (text) => text.replaceAll("\n", lineEnd);
    const offset = (at) => convert(payload.p.slice(0, at)).length;
    const review = readReview({ ...payload, p: convert(payload.p) });
    checkReview(review);
    expect(review.threads).toHaveLength(payload.a.length);
    review.threads.forEach(({ note }, index) => {
      const selected = selections[index];
      expect(note.ambiguous).toBe(selected?.ambiguous);
      if (selected?.ambiguous) return;
      const range = selected && {
        start: offset(selected.sourceStart),
        end: offset(selected.sourceEnd),
      };
      expect(note.range).toEqual(range);
    });
  });
});

test("repeated phrases follow the comment, and one author's deletions do not pile up", () => {
  const { payload, expect: selections } = fixture("ui-repeated-phrases");
  const starts = readReview(payload).threads.map(({ note }) => note.range.start);
  expect(starts.slice(0, 2)).toEqual(selections.slice(0, 2).map((one) => one.sourceStart));
  expect(starts[2]).not.toBe(starts[3]);
});

test("labels, sources and version-diff marks are written back", () => {
  const { payload } = fixture("enc-2026-08-labels-and-sources");
  const written = writeReview(readReview(payload), "plannotator");
  expect([written.a[0], written.d, written.s]).toEqual([payload.a[0], payload.d, payload.s]);
});

test("a planroom link loses nothing", async () => {
  const lossless = (review) => void expect(readReview(viaLink(review, "planroom"))).toEqual(review);
  await fc.assert(fc.property(sharedReview, lossless), { seed: 1, numRuns: 120 });
});

test("a plannotator link has only tuples that Plannotator reads, and all their text", async () => {
  const spelt = (review) => {
    const { a, planroom } = viaLink(review, "plannotator");
    expect(planroom).toBeUndefined();
    review.threads.forEach(({ note }, index) => {
      expect("DCG").toContain(a[index][0]);
      expect(a[index].slice(1, 3).join()).toContain(note.text ?? "");
    });
  };
  await fc.assert(fc.property(sharedReview, spelt), { seed: 2 });
});

test("a note has one key, whichever link it comes back in", async () => {
  const sameKeys = (review) => {
    const noteKeys = (shared) => keysOf(shared).threads.map(({ key }) => key);
    expect(new Set(noteKeys(review)).size).toBe(review.threads.length);
    expect(keysOf(readReview(viaLink(review, "planroom")))).toEqual(keysOf(review));
    expect(noteKeys(readReview(viaLink(review, "plannotator")))).toEqual(noteKeys(review));
  };
  await fc.assert(fc.property(sharedReview, sameKeys), { seed: 3 });
});

describe("our key, after another program has changed the payload", () => {
  const note = { kind: "annotation", type: "DELETION", originalText: "two", author: "Ana" };
  const thread = { note: { ...note, createdA: 5, range: { start: 8, end: 11 } }, replies: [] };
  const payload = viaLink({ content: "one two two", threads: [thread], images: [] }, "planroom");
  const ranges = (changed) =>
    readReview({ ...payload, ...changed }).threads.map((one) => one.note.range);

  test("stays with its tuple", () => {
    expect(ranges({ a: [["D", "one", "Bo"], ...payload.a] })).toEqual([
      { start: 0, end: 3 },
      thread.note.range,
    ]);
  });
  test("gives no offsets into another text", () => {
    expect(ranges({ p: "two and more words" })).toEqual([{ start: 0, end: 3 }]);
  });
  test("is ignored where it makes no sense", () => {
    const [detail] = payload.planroom.notes;
    for (const notes of [
      7,
      [null],
      [{ ...detail, range: [8, 99] }],
      [{ ...detail, replies: [{}] }],
    ]) {
      expect(ranges({ planroom: { ...payload.planroom, notes } })).toEqual([{ start: 4, end: 7 }]);
    }
  });
});
