import * as fc from "fast-check";
import { expect, test } from "vitest";
import { isProblem } from "@/lib/model/problem";
import { fixtures, linkTo } from "@/test/support/share-links";
import { sharedReview } from "@/test/support/shared-review";
import { checkReview } from "./check-review";
import { looksLikeLink } from "./find-link";
import { keysOf } from "./keys";
import { readLink } from "./link";
import { readReview } from "./read-review";
import { writeReview } from "./write-review";

/** Any input gives a review whose ranges lie in its text, or a Problem. */
function readsOrRefuses(pasted) {
  looksLikeLink(pasted);
  let review;
  try {
    const link = readLink(pasted);
    if (link.kind === "short") return;
    review = readReview(link.payload);
    checkReview(review);
    keysOf(review);
  } catch (error) {
    if (isProblem(error)) return;
    throw error;
  }
  for (const { range } of review.threads.map(({ note }) => note).filter((note) => note.range)) {
    expect(0 <= range.start && range.start < range.end && range.end <= review.content.length).toBe(
      true,
    );
  }
}

const piece = fc.oneof(
  fc.constantFrom(
    "#",
    "/#",
    "/p/Ab3dE6gH",
    "key=",
    "&paste=",
    "%",
    "%25",
    "\n",
    "> ",
    "{",
    "\\",
    "_",
  ),
  fc.string({ unit: "binary" }),
  fc.base64String(),
);
const noise = fc.array(piece).map((pieces) => pieces.join(""));

test("any text", async () => {
  await fc.assert(fc.property(noise, readsOrRefuses), { seed: 1, numRuns: 700 });
});

test("real links with a piece replaced", async () => {
  const links = fc.constantFrom(...fixtures.map(({ url }) => url));
  const spliced = fc
    .tuple(links, fc.nat(1_000), fc.nat(3), piece)
    .map(([url, place, length, put]) => {
      const at = place % url.length;
      return url.slice(0, at) + put + url.slice(at + length);
    });
  await fc.assert(fc.property(spliced, readsOrRefuses), { seed: 2, numRuns: 700 });
});

function slotsOf(value) {
  if (!value || typeof value !== "object") return [];
  return Object.keys(value).flatMap((key) => [[value, key], ...slotsOf(value[key])]);
}

test("payloads with any one value replaced", async () => {
  const payloads = fc.oneof(
    fc.constantFrom(...fixtures.map(({ payload }) => payload)),
    sharedReview.map((review) => writeReview(review, "planroom")),
  );
  const junk = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.constantFrom("\0", "\uD83D", -1, 2 ** 53, "G", "__proto__"),
  );
  const mutated = fc.tuple(payloads, fc.nat(), junk).map(([payload, place, value]) => {
    const copy = JSON.parse(JSON.stringify(payload));
    const slots = slotsOf(copy);
    const [parent, key] = slots[place % slots.length];
    parent[key] = value;
    return linkTo(copy);
  });
  await fc.assert(fc.property(mutated, readsOrRefuses), { seed: 3, numRuns: 400 });
});

test("quotes and plans made only of marks", async () => {
  const marks = fc.string({
    unit: fc.constantFrom(..."ab*_`[]()!|-•…—: \n\t1.<>#🚀"),
    maxLength: 40,
  });
  const payloads = fc.record({
    p: marks,
    a: fc.array(marks.map((quote) => ["D", quote.slice(0, 5)])),
  });
  await fc.assert(fc.property(payloads.map(linkTo), readsOrRefuses), { seed: 4, numRuns: 400 });
});
