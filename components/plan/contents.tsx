import clsx from "clsx";
import { memo, type ReactNode, useDeferredValue, useEffect, useRef } from "react";
import type { RenderedPlan } from "@/lib/markdown/render";
import { plural } from "@/lib/model/plural";
import { rangeOf } from "@/lib/model/thread";
import { useReview } from "../review/session";
import { useStore } from "../ui/use-store";
import { lastWhere, type Surface } from "./surface";

type Heading = RenderedPlan["outline"][number];

const DEEPEST_LEVEL = 3;

/** The plan's headings, each with the number of notes up to the next. */
export function Contents({
  outline,
  surface,
}: {
  outline: Heading[];
  surface: Surface;
}): ReactNode {
  const threads = useDeferredValue(useStore(useReview().shown));
  const top = Math.min(...outline.map(({ level }) => level));
  const headings = outline.filter(({ level }) => level < top + DEEPEST_LEVEL);
  const current = useStore(surface.near, () =>
    lastWhere(headings, (heading) => isAbove(heading, surface)),
  );

  const counts = headings.map(() => 0);
  for (const thread of threads) {
    const range = rangeOf(thread);
    if (range && headings.length > 0)
      counts[lastWhere(headings, ({ start }) => start <= range.start)]!++;
  }

  if (headings.length === 0) return null;
  return (
    <nav
      aria-label="Contents"
      className="sticky top-bar max-h-[calc(100dvh-var(--spacing-bar))] overflow-y-auto py-10 text-[13px] [scrollbar-width:thin]"
    >
      {headings.map((heading, index) => (
        <Row
          key={heading.id}
          heading={heading}
          depth={heading.level - top}
          count={counts[index]!}
          current={index === current}
        />
      ))}
    </nav>
  );
}

function isAbove({ id, start }: Heading, { near }: Surface): boolean {
  if (start < near.get().start || start >= near.get().end) return start < near.get().start;
  return (document.getElementById(id)?.getBoundingClientRect().top ?? 0) < innerHeight / 4;
}

/** The blocks above a heading trade their estimated heights for real ones just after the jump. */
function settleOn(id: string, frames = 3): void {
  document.getElementById(id)?.scrollIntoView();
  if (frames > 0) requestAnimationFrame(() => settleOn(id, frames - 1));
}

interface RowProps {
  heading: Heading;
  depth: number;
  count: number;
  current: boolean;
}

const Row = memo(function Row({ heading, depth, count, current }: RowProps): ReactNode {
  const link = useRef<HTMLAnchorElement>(null);
  useEffect(() => {
    const [row, list] = [link.current, link.current?.parentElement];
    // `scrollIntoView` would stop the page's own scrolling.
    if (current && row && list) list.scrollTop = row.offsetTop - list.clientHeight / 2;
  }, [current]);

  return (
    <a
      ref={link}
      href={`#${heading.id}`}
      onClick={() => settleOn(heading.id)}
      aria-current={current ? "location" : undefined}
      style={{ paddingLeft: 8 + depth * 10 }}
      className={clsx(
        "flex h-7 items-center gap-2 rounded-md pr-2 -outline-offset-2 [content-visibility:auto] hover:bg-sunken",
        current ? "font-medium" : "text-muted",
      )}
    >
      <span className="grow truncate">{heading.text}</span>
      {count > 0 && (
        <span title={plural(count, "note")} className="text-xs font-normal text-muted tabular-nums">
          {count}
        </span>
      )}
    </a>
  );
});
