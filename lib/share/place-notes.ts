import { createQuoteFinder, type QuoteFinder } from "@/lib/anchoring/find-quote";
import { LIMITS } from "@/lib/model/limits";
import { looksLikePatch } from "@/lib/patch/detect";
import type { SharedThread } from "./shared-review";

/** Gives the `sought` among a link's threads the ranges of their quotes. */
export function placeNotes(
  content: string,
  threads: SharedThread[],
  sought: ReadonlySet<SharedThread>,
): void {
  // A diff's notes are on lines. One that came as a quote is kept, and listed as unplaced.
  if (looksLikePatch(content)) return;
  // No review can have such a plan, so the refusal need not wait for it to be parsed.
  if (content.length > LIMITS.planBytes) return;
  let find: QuoteFinder | undefined;
  let after = 0;
  const takenBy = new Map<string, Set<number>>();

  for (const thread of threads) {
    const { note } = thread;
    if (note.kind !== "annotation" || note.type === "GLOBAL_COMMENT") continue;
    const quote = thread.currentText ?? note.originalText;
    const repeat = JSON.stringify([note.author, note.type, quote]);
    const taken = takenBy.get(repeat) ?? new Set();

    if (sought.has(thread) && quote.length <= LIMITS.planBytes) {
      find ??= createQuoteFinder(content);
      const found = find(quote, { comment: note.text, after, taken });
      if ("start" in found) note.range = { start: found.start, end: found.end };
      if (found.state === "ambiguous") note.ambiguous = true;
    }
    if (!note.range) continue;
    after = note.range.start;
    takenBy.set(repeat, taken.add(after));
  }
}
