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
const ROW_REM = 1.75;
const GROUP_ROWS = 30;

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

  const list = useRef<HTMLElement>(null);
  useEffect(() => {
    if (!list.current) return;
    // `scrollIntoView` would stop the page's own scrolling.
    const { scrollHeight, clientHeight } = list.current;
    list.current.scrollTop = (scrollHeight * current) / headings.length - clientHeight / 2;
  }, [current, headings.length]);

  const counts = headings.map(() => 0);
  for (const thread of threads) {
    const range = rangeOf(thread);
    if (range && headings.length > 0)
      counts[lastWhere(headings, ({ start }) => start <= range.start)]!++;
  }

  if (headings.length === 0) return null;
  const rows = headings.map((heading, index) => (
    <Row
      key={heading.id}
      heading={heading}
      depth={heading.level - top}
      count={counts[index]!}
      current={index === current}
    />
  ));
  return (
    <nav
      ref={list}
      aria-label="Contents"
      className="sticky top-bar max-h-[calc(100dvh-var(--spacing-bar))] overflow-y-auto py-10 text-[13px] [scrollbar-width:thin]"
    >
      {inGroups(rows).map((group, index) => (
        <div
          key={index}
          style={{ height: `${group.length * ROW_REM}rem` }}
          className="[content-visibility:auto]"
        >
          {group}
        </div>
      ))}
    </nav>
  );
}

/** The browser checks each element that it may skip on every frame, so it skips rows in groups. */
function inGroups<T>(rows: T[]): T[][] {
  return Array.from({ length: Math.ceil(rows.length / GROUP_ROWS) }, (_, group) =>
    rows.slice(group * GROUP_ROWS, (group + 1) * GROUP_ROWS),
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
  return (
    <a
      href={`#${heading.id}`}
      onClick={() => settleOn(heading.id)}
      aria-current={current ? "location" : undefined}
      style={{ height: `${ROW_REM}rem`, paddingLeft: 8 + depth * 10 }}
      className={clsx(
        "flex items-center gap-2 rounded-md pr-2 -outline-offset-2 hover:bg-sunken",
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
