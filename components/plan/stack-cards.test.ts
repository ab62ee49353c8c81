import * as fc from "fast-check";
import { expect, test } from "vitest";
import { CARD_GAP, stackCards } from "./stack-cards";

const crowd = [100, 110, 120, 900].map((wanted) => ({ wanted, height: 50 }));

test("crowded cards go below each other, and a free one stays level", () => {
  expect(stackCards(crowd, -1)).toEqual([100, 158, 216, 900]);
});

test("the pinned card is level, and earlier ones make way", () => {
  expect(stackCards(crowd, 2)).toEqual([4, 62, 120, 900]);
});

test("cards never overlap", async () => {
  const card = fc.record({ wanted: fc.nat(2000), height: fc.integer({ min: 20, max: 400 }) });
  await fc.assert(
    fc.property(fc.array(card), fc.nat(), (cards, pick) => {
      const tops = stackCards(cards, (pick % (cards.length + 1)) - 1);
      return tops
        .slice(1)
        .every((top, index) => top >= tops[index] + cards[index].height + CARD_GAP);
    }),
    { seed: 1 },
  );
});
