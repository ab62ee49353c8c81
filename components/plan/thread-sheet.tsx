import type { ReactNode } from "react";
import { plural } from "@/lib/model/plural";
import { rangeOf } from "@/lib/model/thread";
import { useReview } from "../review/session";
import { ThreadCard } from "../threads/thread-card";
import { Dialog } from "../ui/dialog";
import { useStore } from "../ui/use-store";
import { overlaps } from "./surface";

const MOST_CARDS = 30;

/** Where there is no room for a margin: the active thread, and others on the same words. */
export function ThreadSheet(): ReactNode {
  const { shown, activeId, dialog, placingId, room } = useReview();
  const id = useStore(activeId);
  const threads = useStore(shown);
  const busy = [useStore(dialog), useStore(placingId)].some(Boolean);
  const active = threads.find((thread) => thread.id === id);
  const written = useStore(room.entries, (entries) => entries.has(id ?? ""));
  if (!active || busy) return null;

  const range = written && rangeOf(active);
  const here = threads
    .filter((thread) => {
      const other = rangeOf(thread);
      return thread === active || (range && other && overlaps(range, other));
    })
    .slice(-MOST_CARDS);
  return (
    <Dialog
      title={written ? plural(here.length, "note") : "New note"}
      onClose={() => activeId.set(null)}
    >
      {(here.includes(active) ? here : [active]).map((thread) => (
        <ThreadCard key={thread.id} thread={thread} listed />
      ))}
    </Dialog>
  );
}
