export interface Card {
  /** The top of its passage. Cards come in document order. */
  wanted: number;
  height: number;
}

export const CARD_GAP = 8;

/**
 * Tops for cards that must not overlap. Each sits level with its passage, or just below the card
 * before. The card at `pinned` is level whatever happens, and pushes earlier ones up.
 */
export function stackCards(cards: Card[], pinned: number): number[] {
  let floor = -Infinity;
  const tops = cards.map(({ wanted, height }, index) => {
    const top = index === pinned ? wanted : Math.max(wanted, floor);
    floor = top + height + CARD_GAP;
    return top;
  });
  for (let index = pinned - 1; index >= 0; index--) {
    const ceiling = tops[index + 1]! - CARD_GAP - cards[index]!.height;
    tops[index] = Math.min(tops[index]!, ceiling);
  }
  return tops;
}
