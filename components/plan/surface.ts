import { bisect } from "@/lib/markdown/bisect";
import type { SourceRange } from "@/lib/model/placement";
import { createStore, type Store } from "@/lib/model/store";
import { createSourceMap, type SourceMap } from "./source-map";

/** How far beyond the window highlights and cards are kept ready, in pixels. */
export const OVERSCAN = 400;
const SCROLL_STEP = 150;

/** The rendered plan, as geometry. Measuring text far off screen would force its layout. */
export interface Surface {
  root: HTMLElement;
  map: SourceMap;
  /** The part of the source in or near the window. A new object whenever the layout may have moved. */
  near: Store<SourceRange>;
  /** A function for one pass of measuring: a passage's top in the window, exact if it is near. */
  measureTops(): (range: SourceRange) => number;
  scrollTo(range: SourceRange): void;
  destroy(): void;
}

export function overlaps(a: SourceRange, b: SourceRange): boolean {
  return a.start < b.end && b.start < a.end;
}

/** The last index at which `holds` is true, or 0. It must be true up to some index and false after. */
export function lastWhere<T>(items: T[], holds: (item: T) => boolean): number {
  return Math.max(0, bisect(items.length, (index) => !holds(items[index]!)) - 1);
}

export function createSurface(root: HTMLElement): Surface {
  const map = createSourceMap(root);
  const chunks = Array.from(root.children as HTMLCollectionOf<HTMLElement>, (element) => ({
    element,
    start: Number(element.dataset.start),
    end: Number(element.dataset.end),
  }));
  const chunkAt = (offset: number): HTMLElement =>
    chunks[lastWhere(chunks, (c) => c.start <= offset)]?.element ?? root;

  function findNear(): SourceRange {
    const at = (y: number): SourceRange | undefined =>
      chunks[lastWhere(chunks, ({ element }) => element.getBoundingClientRect().top <= y)];
    return { start: at(-OVERSCAN)?.start ?? 0, end: at(innerHeight + OVERSCAN)?.end ?? 0 };
  }

  const near = createStore(findNear());
  let measuredAt = scrollY;
  function update(): void {
    measuredAt = scrollY;
    near.set(findNear());
  }
  const listening = new AbortController();
  addEventListener(
    "scroll",
    () => Math.abs(scrollY - measuredAt) > SCROLL_STEP && update(),
    listening,
  );
  addEventListener("resize", update, listening);
  /** From the top of the plan. They hold until that changes its size. */
  const chunkTops = new Map<HTMLElement, number>();
  const resizes = new ResizeObserver(() => {
    chunkTops.clear();
    update();
  });
  resizes.observe(root);

  /** Text that is hidden, in a closed `<details>` or behind a diagram, counts as its container. */
  function topOf(range: SourceRange): number {
    const dom = map.toRange(range);
    let element = dom?.startContainer.parentElement ?? chunkAt(range.start);
    if (dom && element.checkVisibility()) return dom.getBoundingClientRect().top;
    while (element.parentElement && !element.checkVisibility()) element = element.parentElement;
    return element.getBoundingClientRect().top;
  }

  return {
    root,
    map,
    near,
    measureTops() {
      const { top } = root.getBoundingClientRect();
      return (range) => {
        if (overlaps(range, near.get())) return topOf(range);
        const chunk = chunkAt(range.start);
        if (!chunkTops.has(chunk)) chunkTops.set(chunk, chunk.getBoundingClientRect().top - top);
        return top + chunkTops.get(chunk)!;
      };
    },
    scrollTo(range) {
      let folded = map.toRange(range)?.startContainer.parentElement?.closest("details");
      for (; folded; folded = folded.parentElement?.closest("details")) folded.open = true;
      const settle = (frames: number): void => {
        const top = topOf(range);
        if (top < innerHeight * 0.1 || top > innerHeight * 0.6)
          scrollBy(0, top - innerHeight * 0.25);
        // Blocks that come into view trade their estimated heights for real ones.
        if (frames > 0) requestAnimationFrame(() => settle(frames - 1));
      };
      settle(2);
    },
    destroy() {
      listening.abort();
      resizes.disconnect();
    },
  };
}
