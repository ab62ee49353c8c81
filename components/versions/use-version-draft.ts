import { useEffect, useEffectEvent, useRef, useState } from "react";
import { toast } from "../ui/toast";
import { DRAFT_PREFIX } from "../threads/draft-prefix";

export interface VersionText {
  text: string;
  /** The version that it was written from. */
  base: number;
}

export interface VersionDraft {
  /** What the editor starts from. */
  initial: VersionText;
  /** It may differ from the newest version. */
  edited: boolean;
  read: () => string;
  type: (read: () => string) => void;
  replace: (text: string) => void;
  /** Back to the newest version, and nothing is kept. */
  discard: () => void;
}

/** The text of a version being written. Closing the dialog, or the tab, does not lose it. */
export function useVersionDraft(name: string, newest: VersionText): VersionDraft {
  const key = `${DRAFT_PREFIX}version:${name}`;
  const [kept] = useState(
    () => JSON.parse(localStorage.getItem(key) ?? "null") as VersionText | null,
  );
  const [initial, setInitial] = useState(kept ?? newest);
  const [edited, setEdited] = useState(kept !== null);
  const changedText = useRef(kept && (() => kept.text));

  const keep = useEffectEvent(() => {
    const text = changedText.current?.();
    if (!text || text === newest.text) return localStorage.removeItem(key);
    try {
      localStorage.setItem(key, JSON.stringify({ text, base: initial.base }));
    } catch {
      toast("The text was too long for this browser to keep as a draft.", { failure: true });
    }
  });
  useEffect(() => {
    const listening = new AbortController();
    addEventListener("pagehide", () => keep(), { signal: listening.signal });
    return () => {
      listening.abort();
      keep();
    };
  }, []);

  function type(read: () => string): void {
    changedText.current = read;
    setEdited(true);
  }
  return {
    initial,
    edited,
    read: () => changedText.current?.() ?? initial.text,
    type,
    replace(text) {
      type(() => text);
      setInitial({ text, base: initial.base });
    },
    discard() {
      changedText.current = null;
      setEdited(false);
      setInitial({ ...newest });
    },
  };
}
