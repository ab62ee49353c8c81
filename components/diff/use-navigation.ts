import type { CodeViewHandle } from "@pierre/diffs/react";
import { type RefObject, useEffect, useRef } from "react";
import { bisect } from "@/lib/markdown/bisect";
import type { PlacedThread } from "@/lib/model/thread";
import type { Target } from "@/lib/patch/lines";
import { toSelectedRange } from "@/lib/patch/selection";
import type { DiffFile } from "@/lib/reviews/code/diff-file";
import { useReview } from "../review/session";
import { useStore } from "../ui/use-store";
import { targetOf } from "./arrange-threads";
import { type DiffModel, useDiff } from "./diff-model";
import { HEADER_HEIGHT } from "./file-header";
import type { Item } from "./view-items";

export type Viewer = RefObject<CodeViewHandle<PlacedThread[], undefined> | null>;

/** Room for a line's thread below it, and for the lines above. */
const LINE_OFFSET = 160;

/** Scrolls to what the reader asks for. Gives the listener that tracks which file is in view. */
export function useNavigation(viewer: Viewer, items: Item[], painted: boolean): () => void {
  const { revealed, activeId, drafts } = useReview();
  const model = useDiff();
  const destination = useStore(model.destination);
  const request = useStore(revealed);
  const active = useStore(activeId);
  const picked = useRef<DiffFile>(undefined);

  useEffect(() => {
    if (!request) return;
    const place = placeOf(model, request.id);
    if (place) return model.goTo(place);
    cardOf(request.id)?.scrollIntoView({ block: "center" });
  }, [model, request]);

  useEffect(() => {
    const file = destination && model.byPath.get(destination.filePath);
    const item = file && items.find(({ id }) => id === file.path);
    if (!painted || !item || (item.collapsed && model.isOpen.get()(file))) return;
    const { side, lineStart, lineEnd, scope, nearest } = destination;
    const atTop = item.annotations?.some(
      ({ lineNumber, metadata }) =>
        lineNumber === 0 && metadata.some(({ id }) => id === request?.id),
    );
    if (side && lineStart && lineEnd && !scope && !atTop) {
      const range = toSelectedRange({ filePath: item.id, side, lineStart, lineEnd });
      const line = { id: item.id, lineNumber: lineEnd, side: range.side };
      viewer.current?.scrollTo({ type: "line", ...line, align: "start", offset: LINE_OFFSET });
      viewer.current?.setSelectedLines({ id: item.id, range });
    } else
      viewer.current?.scrollTo({ type: "item", id: item.id, align: nearest ? "nearest" : "start" });
    picked.current = file;
    model.destination.set(null);
  }, [viewer, model, items, destination, painted, request]);

  // The lines of the open thread are highlighted.
  useEffect(() => {
    const target = active ? placeOf(model, active) : undefined;
    const lines = target &&
      !target.scope && { id: target.filePath, range: toSelectedRange(target) };
    viewer.current?.setSelectedLines(lines || null);
  }, [viewer, model, active]);

  // A composer that opens under the last lines in view is brought up, once it has been drawn.
  useEffect(() => {
    if (!active || revealed.get() || !drafts.open.get().has(active)) return;
    const timer = setTimeout(() => cardOf(active)?.scrollIntoView({ block: "nearest" }), 100);
    return () => clearTimeout(timer);
  }, [active, revealed, drafts]);

  return () => {
    const list = viewer.current?.getInstance();
    if (!list) return;
    const top = list.getScrollTop() + HEADER_HEIGHT / 2;
    // A file that was picked stays current while it is in view: the last ones never reach the top.
    const file = picked.current;
    const pickedTop = (file && list.getTopForItem(file.path)) ?? -Infinity;
    if (pickedTop > top && pickedTop < top + list.getHeight() - HEADER_HEIGHT) {
      return model.current.set(file);
    }
    const listed = model.listed.get();
    const below = bisect(listed.length, (index) => list.getTopForItem(listed[index]!.path)! > top);
    model.current.set(listed[Math.max(0, below - 1)]);
  };
}

function placeOf(model: DiffModel, threadId: string): Target | undefined {
  for (const [file, threads] of model.threads.get().byFile) {
    const thread = threads.find(({ id }) => id === threadId);
    if (thread) return { ...targetOf(thread)!, filePath: file.path };
  }
  return undefined;
}

function cardOf(threadId: string): Element | null {
  return document.querySelector(`main [data-thread="${CSS.escape(threadId)}"]`);
}
