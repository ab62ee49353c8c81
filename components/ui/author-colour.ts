export const AUTHOR_COLOURS = 8;

/** Which of the `--author-N` colours belongs to a slot. */
export function colourIndex(slot: number): number {
  return (slot - 1) % AUTHOR_COLOURS;
}

export function authorColour(slot: number): string {
  return `var(--author-${colourIndex(slot)})`;
}
