import { useEffect, useEffectEvent, useState } from "react";
import type { SourceRange } from "@/lib/model/placement";
import { useReview } from "../review/session";
import type { Surface } from "./surface";

/** Long enough for a double click to become a triple click. */
const THIRD_CLICK_MS = 350;

export function selectedRange({ root, map }: Surface): SourceRange | null {
  const selection = getSelection();
  const range = selection?.rangeCount ? selection.getRangeAt(0) : null;
  return range && !range.collapsed && range.intersectsNode(root) ? map.fromRange(range) : null;
}

/**
 * The reader's selection, once it has come to rest; teammates see it as it is made. `onFinished`
 * hears of one that a mouse or the keyboard has finished. Touch handles give no such moment.
 */
export function useSelection(
  surface: Surface,
  onFinished: (range: SourceRange) => void,
): SourceRange | null {
  const { room, version } = useReview();
  const [resting, setResting] = useState<SourceRange | null>(null);
  const finish = useEffectEvent(() => {
    const range = selectedRange(surface);
    if (range) onFinished(range);
  });

  useEffect(() => {
    const listening = new AbortController();
    let dragging = false;
    let changed = false;
    let extended = false;
    let timer: number | undefined;

    function onChange(): void {
      changed = true;
      const range = selectedRange(surface);
      room.setWhereabouts({ version, selection: range ?? undefined });
      setResting(dragging ? null : range);
    }
    function onMouseDown(event: MouseEvent): void {
      clearTimeout(timer);
      changed = false;
      dragging = event.button === 0 && surface.root.parentElement!.contains(event.target as Node);
    }
    function onMouseUp(event: MouseEvent): void {
      if (!dragging) return;
      dragging = false;
      if (changed) onChange();
      timer = window.setTimeout(() => {
        // A click inside a selection clears it only after this event.
        if (!changed) onChange();
        if (event.detail === 2) timer = window.setTimeout(() => finish(), THIRD_CLICK_MS);
        else finish();
      });
    }
    function onKeyDown(event: KeyboardEvent): void {
      extended ||= event.shiftKey && /^(Arrow|Home|End)/.test(event.key);
    }
    function onKeyUp(event: KeyboardEvent): void {
      if (event.key !== "Shift" || !extended) return;
      extended = false;
      finish();
    }

    room.setWhereabouts({ version });
    document.addEventListener("selectionchange", onChange, listening);
    document.addEventListener("mousedown", onMouseDown, listening);
    document.addEventListener("mouseup", onMouseUp, listening);
    document.addEventListener("dragend", () => (dragging = false), listening);
    document.addEventListener("keydown", onKeyDown, listening);
    document.addEventListener("keyup", onKeyUp, listening);
    return () => listening.abort();
  }, [surface, room, version]);

  return resting;
}
