import { useLayoutEffect } from "react";
import type { NoteEntry } from "@/lib/model/entry";
import type { SourceRange } from "@/lib/model/placement";
import { rangeOf } from "@/lib/model/thread";
import { type ReviewSession, useReview } from "../review/session";
import { colourIndex } from "../ui/author-colour";
import { usePrinting } from "../ui/use-printing";
import { overlaps, type Surface } from "./surface";

/** The `::highlight()` names of highlights.css that show a note's type by more than colour. */
const MARKS: Partial<Record<NoteEntry["type"], string>> = {
  DELETION: "struck",
  REPLACEMENT: "struck",
  INSERTION: "continued",
};

/** Painted with the Highlight API, so that a new note never rewrites the DOM under a selection. */
export function useHighlights({ map, near }: Surface): void {
  const session = useReview();
  const printing = usePrinting();

  useLayoutEffect(() => {
    const { shown, activeId, room } = session;
    function paint(): void {
      CSS.highlights.clear();
      for (const [name, range] of wanted(session)) {
        const dom = (printing || overlaps(range, near.get())) && map.toRange(range);
        if (!dom) continue;
        if (!CSS.highlights.has(name)) CSS.highlights.set(name, new Highlight());
        CSS.highlights.get(name)!.add(dom);
      }
    }
    paint();
    const stops = [shown, activeId, near, room.peers].map((store) => store.subscribe(paint));
    return () => stops.forEach((stop) => stop());
  }, [session, map, near, printing]);
}

function* wanted(session: ReviewSession): Generator<[name: string, range: SourceRange]> {
  const { me, version, shown, activeId, discussion, room } = session;
  const { authors } = discussion.get();
  for (const thread of shown.get()) {
    const range = rangeOf(thread);
    if (!range) continue;
    const { slot } = authors.get(thread.note.author) ?? me;
    yield [`author-${colourIndex(slot)}`, range];
    // Once an edit is applied, the passage is the new text, which nobody asked to strike.
    yield [(!thread.applied && MARKS[thread.note.type]) || "noted", range];
    if (thread.id === activeId.get()) yield ["active", range];
  }
  for (const { author, selection, version: reading } of room.peers.get())
    if (selection && reading === version) yield [`author-${colourIndex(author.slot)}`, selection];
}
