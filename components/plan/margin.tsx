import {
  type ReactNode,
  useEffect,
  useEffectEvent,
  useLayoutEffect,
  useRef,
  useState,
} from "react";
import { isLost, type PlacedThread, rangeOf } from "@/lib/model/thread";
import { useReview } from "../review/session";
import { ThreadCard } from "../threads/thread-card";
import { useStore } from "../ui/use-store";
import { stackCards } from "./stack-cards";
import { OVERSCAN, type Surface } from "./surface";

/** Stands in for the height of a card that has not been on screen yet. */
const USUAL_HEIGHT = 84;

/** Threads level with their passages. All have a place; only those near the window are rendered. */
export function Margin({ surface }: { surface: Surface }): ReactNode {
  const { shown, activeId, revealed } = useReview();
  const threads = useStore(shown);
  const active = useStore(activeId);
  const column = useRef<HTMLDivElement>(null);
  const [heights] = useState(() => new Map<string, number>());
  const [mounted, setMounted] = useState<ReadonlySet<string>>(new Set());
  if (active && !mounted.has(active)) setMounted(new Set(mounted).add(active));

  // Positions go straight to the DOM: they change with every line typed and every card opened.
  const arrange = useEffectEvent(() => {
    if (!column.current) return;
    const elements = new Map<string, HTMLElement>();
    for (const element of column.current.children as HTMLCollectionOf<HTMLElement>) {
      elements.set(element.dataset.card!, element);
      heights.set(element.dataset.card!, element.offsetHeight);
    }
    const origin = column.current.getBoundingClientRect().top;
    const planEnd = surface.root.getBoundingClientRect().bottom;
    const topOf = surface.measureTops();
    const wantedTop = (thread: PlacedThread): number => {
      const range = rangeOf(thread);
      return Math.max(0, (range ? topOf(range) - 10 : isLost(thread) ? planEnd : 0) - origin);
    };
    const cards = threads.map((t) => ({
      wanted: wantedTop(t),
      height: heights.get(t.id) ?? USUAL_HEIGHT,
    }));
    const tops = stackCards(
      cards,
      threads.findIndex((t) => t.id === active && rangeOf(t)),
    );

    const needed = new Set<string>();
    threads.forEach(({ id }, index) => {
      const top = tops[index]!;
      elements.get(id)?.style.setProperty("top", `${top}px`);
      const inReach =
        origin + top < innerHeight + OVERSCAN && origin + top + cards[index]!.height > -OVERSCAN;
      if (inReach || id === active) needed.add(id);
    });
    column.current.style.minHeight = `${(tops.at(-1) ?? 0) + (cards.at(-1)?.height ?? 0)}px`;
    // Cards that have left the window wait for this, so that moving them costs no second render.
    if ([...needed].some((id) => !mounted.has(id))) setMounted(needed);
  });

  useLayoutEffect(() => {
    arrange();
    const resizes = new ResizeObserver((changes) => {
      const grew = ({ target }: ResizeObserverEntry): boolean =>
        (target as HTMLElement).offsetHeight !== heights.get((target as HTMLElement).dataset.card!);
      if (changes.some(grew)) arrange();
    });
    for (const element of column.current!.children) resizes.observe(element);
    return () => resizes.disconnect();
  }, [threads, active, mounted, heights]);

  useEffect(() => surface.near.subscribe(() => arrange()), [surface]);

  // A thread with a passage is brought into view by scrolling to that.
  const request = useStore(revealed);
  useEffect(() => {
    const thread = shown.get().find(({ id }) => id === request?.id);
    if (!thread) return;
    const card = column.current!.querySelector<HTMLElement>(`[data-thread="${thread.id}"]`);
    if (!rangeOf(thread)) card?.scrollIntoView({ block: "center" });
    if (!card?.contains(document.activeElement)) card?.focus({ preventScroll: true });
  }, [shown, request]);

  return (
    <div ref={column} className="relative">
      {threads.map(
        (thread) =>
          mounted.has(thread.id) && (
            <div key={thread.id} data-card={thread.id} className="absolute inset-x-0">
              <ThreadCard thread={thread} />
            </div>
          ),
      )}
    </div>
  );
}
