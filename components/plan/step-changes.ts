import { bisect } from "@/lib/markdown/bisect";

/** In a comparison, scrolls the next or the previous changed block to the reading line. */
export function stepThroughChanges(by: 1 | -1): void {
  const changes = document.querySelectorAll(".plan [data-change]");
  const line = innerHeight / 4;
  const topOf = (index: number): number => changes[index]!.getBoundingClientRect().top;
  const below = bisect(changes.length, (index) => topOf(index) > line + by * 8);
  const target = by === 1 ? below : below - 1;
  if (changes[target]) scrollBy(0, topOf(target) - line);
}
