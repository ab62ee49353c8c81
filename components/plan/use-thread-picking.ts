import { useEffect } from "react";
import { rangeOf } from "@/lib/model/thread";
import { useReview } from "../review/session";
import { overlaps, type Surface } from "./surface";

/** Half the gap between lines, so that a click between two lines of a passage still hits it. */
const SLACK = 4;

/** A click on a highlight opens its thread, and a click on a card shows its passage. */
export function useThreadPicking(surface: Surface): void {
  const { shown, activeId, revealed } = useReview();

  useEffect(() => {
    const { root, map, near } = surface;
    const listening = new AbortController();

    function onClick({ clientX: x, clientY: y }: MouseEvent): void {
      if (!getSelection()?.isCollapsed) return;
      const hits = shown.get().filter((thread) => {
        const range = rangeOf(thread);
        const boxes = range && overlaps(range, near.get()) && map.toRange(range)?.getClientRects();
        return (
          boxes &&
          [...boxes].some(
            (b) => b.left <= x && x <= b.right && b.top - SLACK <= y && y <= b.bottom + SLACK,
          )
        );
      });
      // Where notes overlap, each click moves on to the next.
      const current = hits.findIndex(({ id }) => id === activeId.get());
      activeId.set(hits[(current + 1) % hits.length]?.id ?? null);
    }

    function showPassage(id: string | null | undefined, always: boolean): void {
      const thread = shown.get().find((candidate) => candidate.id === id);
      const range = thread && rangeOf(thread);
      if (!range) return;
      const { top = -1, bottom = -1 } = map.toRange(range)?.getBoundingClientRect() ?? {};
      if (always || bottom < 0 || top > innerHeight) surface.scrollTo(range);
    }

    root.addEventListener("click", onClick, listening);
    const stops = [
      revealed.subscribe(() => showPassage(revealed.get()?.id, true)),
      activeId.subscribe(() => showPassage(activeId.get(), false)),
    ];
    return () => {
      listening.abort();
      stops.forEach((stop) => stop());
    };
  }, [surface, shown, activeId, revealed]);
}
