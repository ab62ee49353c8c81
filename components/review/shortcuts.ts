import { type RefObject, useEffect, useRef } from "react";

export interface Shortcut {
  /** As `KeyboardEvent.key`, so "R" is Shift+R. "mod+" is Ctrl or ⌘. */
  key: string;
  label: string;
  /** Absent for a key that a field handles itself, and that is only listed. */
  run?: () => void;
}

/** The shortcuts of each mounted component, for the list that `?` opens. */
export const mountedShortcuts = new Set<RefObject<{ group: string; shortcuts: Shortcut[] }>>();

const TAKES_KEYS =
  "input:not([type=radio],[type=checkbox]), textarea, select, [contenteditable], [role=menu], [data-modal]";

/** Binds keys while the component is mounted. They rest while someone types or has a dialog open. */
export function useShortcuts(group: string, candidates: (Shortcut | false)[]): void {
  const latest = { group, shortcuts: candidates.filter((shortcut) => shortcut !== false) };
  const bound = useRef(latest);
  useEffect(() => {
    bound.current = latest;
  });

  useEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      if (event.defaultPrevented || event.isComposing || event.altKey) return;
      if ((event.composedPath()[0] as Element).closest(TAKES_KEYS)) return;
      const key = (event.ctrlKey || event.metaKey ? "mod+" : "") + event.key;
      const shortcut = bound.current.shortcuts.find((candidate) => candidate.key === key);
      if (!shortcut?.run) return;
      event.preventDefault();
      shortcut.run();
    }
    mountedShortcuts.add(bound);
    document.addEventListener("keydown", onKeyDown);
    return () => {
      mountedShortcuts.delete(bound);
      document.removeEventListener("keydown", onKeyDown);
    };
  }, []);
}

export function keyLabel(key: string): string {
  if (key.startsWith("mod+"))
    return `${/Mac|iP/.test(navigator.platform) ? "⌘" : "Ctrl"} ${keyLabel(key.slice(4))}`;
  if (/^[A-Z]$/.test(key)) return `⇧${key}`;
  return key === "Escape" ? "Esc" : key.length === 1 ? key.toUpperCase() : key;
}
