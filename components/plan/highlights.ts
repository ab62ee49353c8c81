import { useLayoutEffect } from "react";
import type { NoteEntry } from "@/lib/model/entry";
import type { SourceRange } from "@/lib/model/placement";
import { rangeOf } from "@/lib/model/thread";
import { type ReviewSession, useReview } from "../review/session";
import { colourIndex, AUTHOR_COLOURS } from "../ui/author-colour";
import { usePrinting } from "../ui/use-printing";
import { overlaps, type Surface } from "./surface";

/** Those of highlights.css, from the lowest. */
const NAMES = [
  ...Array.from({ length: AUTHOR_COLOURS }, (_, index) => `author-${index}`),
  ...["active", "noted", "struck", "continued"],
];

/** These show a note's type by more than colour. */
const MARKS: Partial<Record<NoteEntry["type"], string>> = {
  DELETION: "struck",
  REPLACEMENT: "struck",
  INSERTION: "continued",
};

const EVERYWHERE: SourceRange = { start: 0, end: Infinity };

/** Painted with the Highlight API, so that a new note never rewrites the DOM under a selection. */
export function useHighlights({ map, near }: Surface): void {
  const session = useReview();
  const printing = usePrinting();

  useLayoutEffect(() => {
    const { shown, activeId, room } = session;
    // All at once, since each new name makes the browser work out every element's style again.
    for (const name of NAMES) CSS.highlights.set(name, new Highlight());
    const ranges: Range[] = [];
    let painted = "";
    function paint(): void {
      const marks = [...marksIn(printing ? EVERYWHERE : near.get(), session)];
      // Most changes are far from the window, and need no new frame.
      const wanted = JSON.stringify(marks);
      if (wanted === painted) return;
      painted = wanted;

      for (const highlight of CSS.highlights.values()) highlight.clear();
      for (const [index, [name, range]] of marks.entries()) {
        const dom = map.toRange(range, (ranges[index] ??= new Range()));
        if (dom) CSS.highlights.get(name)!.add(dom);
      }
    }
    paint();
    const stops = [shown, activeId, near, room.peers].map((store) => store.subscribe(paint));
    return () => stops.forEach((stop) => stop());
  }, [session, map, near, printing]);
}

function* marksIn(
  area: SourceRange,
  { me, version, shown, activeId, discussion, room }: ReviewSession,
): Generator<[name: string, range: SourceRange]> {
  const { authors } = discussion.get();
  for (const thread of shown.get()) {
    const range = rangeOf(thread);
    if (!range || !overlaps(range, area)) continue;
    const { slot } = authors.get(thread.note.author) ?? me;
    yield [`author-${colourIndex(slot)}`, range];
    // Once an edit is applied, the passage is the new text, which nobody asked to strike.
    yield [(!thread.applied && MARKS[thread.note.type]) || "noted", range];
    if (thread.id === activeId.get()) yield ["active", range];
  }
  for (const { author, selection, version: reading } of room.peers.get()) {
    if (selection && reading === version && overlaps(selection, area))
      yield [`author-${colourIndex(author.slot)}`, selection];
  }
}
