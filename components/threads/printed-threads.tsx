import type { ReactNode } from "react";
import { useReview } from "../review/session";
import { usePrinting } from "../ui/use-printing";
import { useStore } from "../ui/use-store";
import { ThreadCard } from "./thread-card";

/** On paper the notes follow the text, each with its quote. */
export function PrintedThreads(): ReactNode {
  const threads = useStore(useReview().shown);
  if (!usePrinting() || threads.length === 0) return null;
  return (
    <section className="hidden space-y-3 pt-8 print:block">
      <h2 className="break-after-avoid text-lg font-semibold">Notes</h2>
      {threads.map((thread) => (
        <ThreadCard key={thread.id} thread={thread} listed />
      ))}
    </section>
  );
}
