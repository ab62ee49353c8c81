import * as fc from "fast-check";

const optional = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });
const text = fc.oneof(
  fc.constantFrom("same", "a\nb", "```", "한글 🚀"),
  fc.string({ unit: "grapheme", minLength: 1 }),
);
const name = fc.constantFrom("Ana", "Bo", "민준", null);
const time = fc.integer({ min: 0, max: 1_700_000_000_000 });
const image = fc.record({ path: text, name: optional(text) });
const message = {
  author: name,
  editedAt: optional(time),
  images: optional(fc.array(image, { minLength: 1, maxLength: 2 })),
};

const PLAN = "# Plan\n\nRun **the tests**. Run the tests.\r\n\n- 한글 🚀\n";

const planNote = fc
  .record({
    ...message,
    kind: fc.constant("annotation"),
    type: fc.constantFrom("DELETION", "INSERTION", "REPLACEMENT", "COMMENT", "GLOBAL_COMMENT"),
    text,
    originalText: text,
    createdA: time,
    range: fc.option(fc.nat(30).map((start) => ({ start, end: start + 9 }))),
    ambiguous: optional(fc.constant(true)),
    label: optional(fc.constant(true)),
    diffContext: optional(fc.constant("removed")),
    source: optional(text),
  })
  .map((note) =>
    note.type === "GLOBAL_COMMENT" ? { ...note, originalText: "", range: null } : note,
  )
  .map((note) => (note.range ? note : { ...note, ambiguous: undefined }));

const codeNote = fc.record({
  ...message,
  kind: fc.constant("code-annotation"),
  type: fc.constantFrom("comment", "suggestion", "concern"),
  filePath: text,
  side: fc.constantFrom("old", "new"),
  lineStart: fc.integer({ min: 1, max: 5 }),
  lineEnd: fc.integer({ min: 5, max: 9 }),
  scope: optional(fc.constant("file")),
  text: optional(text),
  suggestedCode: optional(text),
  originalText: text,
  createdAt: time,
});

const thread = fc
  .record({
    note: fc.oneof({ arbitrary: planNote, weight: 3 }, codeNote),
    currentText: optional(text),
    replies: fc.array(
      fc.record({ ...message, kind: fc.constant("reply"), text, createdAt: time }),
      { maxLength: 3 },
    ),
    resolved: optional(fc.record({ by: name, at: time })),
  })
  .map((one) => (one.note.range ? one : { ...one, currentText: undefined }));

/** Reviews as they go into a link, with many equal notes among them. */
export const sharedReview = fc.record({
  content: fc.constant(PLAN),
  title: optional(text),
  threads: fc
    .array(thread, { maxLength: 8 })
    .chain((threads) => fc.constantFrom(threads, [...threads, ...threads])),
  images: fc.array(image, { maxLength: 2 }),
});
