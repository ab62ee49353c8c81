import { type ReactNode, useEffect, useState } from "react";
import { useShortcuts } from "../review/shortcuts";
import type { Surface } from "./surface";

const MOVES: Record<string, [direction: string, unit: string, largerUnit: string]> = {
  ArrowLeft: ["backward", "character", "word"],
  ArrowRight: ["forward", "character", "word"],
  ArrowUp: ["backward", "line", "paragraph"],
  ArrowDown: ["forward", "line", "paragraph"],
  Home: ["backward", "lineboundary", "paragraphboundary"],
  End: ["forward", "lineboundary", "paragraphboundary"],
};

function caretRect(): DOMRect | undefined {
  const { focusNode, focusOffset } = getSelection()!;
  if (!focusNode) return undefined;
  const range = new Range();
  range.setStart(focusNode, focusOffset);
  return range.getClientRects()[0];
}

/** Starts at the first line in the window, unless the caret is already there. */
function placeCaret(root: HTMLElement): void {
  const { top = -1 } = caretRect() ?? {};
  if (root.contains(getSelection()!.focusNode) && top > 0 && top < innerHeight) return;
  const box = root.getBoundingClientRect();
  const position = document.caretPositionFromPoint(box.left + 1, Math.max(box.top, 70) + 12);
  const inside = position && root.contains(position.offsetNode);
  getSelection()!.collapse(inside ? position.offsetNode : root, inside ? position.offset : 0);
}

/** Browsers give text that cannot be edited no caret, so nothing could be selected by keyboard. */
export function KeyboardCaret({ surface: { root } }: { surface: Surface }): ReactNode {
  const [caret, setCaret] = useState<DOMRect | null>(null);

  useShortcuts("Plan", [
    {
      key: "v",
      label: "Caret: arrows move, ⇧ selects",
      run() {
        root.blur();
        root.focus({ preventScroll: true });
      },
    },
  ]);

  useEffect(() => {
    const listening = new AbortController();
    // After a click the arrows still scroll the page.
    let byKeyboard = false;

    function show(): void {
      const { top = 100, bottom = 100 } = caretRect() ?? {};
      scrollBy(0, Math.min(0, top - 70) + Math.max(0, bottom + 80 - innerHeight));
      const rect = caretRect();
      const origin = root.parentElement!.getBoundingClientRect();
      setCaret(rect ? new DOMRect(rect.x - origin.x, rect.y - origin.y, 2, rect.height) : null);
    }
    function onFocus(): void {
      byKeyboard = root.matches(":focus-visible");
      if (!byKeyboard) return;
      placeCaret(root);
      show();
    }
    function hide(): void {
      byKeyboard = false;
      setCaret(null);
    }
    function onKeyDown(event: KeyboardEvent): void {
      const move = MOVES[event.key];
      if (!move || event.target !== root || !(byKeyboard || event.shiftKey)) return;
      event.preventDefault();
      const [direction, unit, largerUnit] = move;
      const selection = getSelection()!;
      const { anchorNode, anchorOffset, focusNode, focusOffset } = selection;
      selection.modify(
        event.shiftKey ? "extend" : "move",
        direction,
        event.ctrlKey || event.altKey ? largerUnit : unit,
      );
      if (anchorNode && focusNode && !root.contains(selection.focusNode))
        selection.setBaseAndExtent(anchorNode, anchorOffset, focusNode, focusOffset);
      if (byKeyboard) show();
    }

    root.addEventListener("focus", onFocus, listening);
    root.addEventListener("blur", hide, listening);
    root.addEventListener("pointerdown", hide, listening);
    root.addEventListener("keydown", onKeyDown, listening);
    return () => listening.abort();
  }, [root]);

  if (!caret) return null;
  const { left, top, width, height } = caret;
  return (
    <div style={{ left, top, width, height }} className="pointer-events-none absolute bg-accent" />
  );
}
