/** The work on links that is too slow for the thread that serves live traffic. */
import { alignTexts } from "@/lib/anchoring/carry";
import { checkReview } from "@/lib/share/check-review";
import { keysOf, type SharedKeys, textKey } from "@/lib/share/keys";
import { encodeLink } from "@/lib/share/link";
import { readReview } from "@/lib/share/read-review";
import { settleTimes } from "@/lib/share/settle-times";
import type { SharedNote, SharedReview, ShareTarget } from "@/lib/share/shared-review";
import { loadPayload } from "@/lib/share/short-link";
import { writeReview } from "@/lib/share/write-review";

export { writeDocument } from "./write-document";
export { textKey };

export interface OpenedLink extends SharedReview {
  keys: SharedKeys;
  textKey: string;
}

export async function openLink(pasted: string, pasteHosts: string[]): Promise<OpenedLink> {
  const review = readReview(await loadPayload(pasted, { pasteHosts }));
  checkReview(review);
  settleTimes(review);
  return { ...review, keys: keysOf(review), textKey: textKey(review.content) };
}

/** Moves a link's ranges into a version that differs from its text in line ends or outer space. */
export function rebaseLink(link: OpenedLink, content: string): OpenedLink {
  const alignment = alignTexts(link.content, content);
  const rebase = (note: SharedNote): SharedNote => {
    if (note.kind !== "annotation" || !note.range) return note;
    const found = alignment.carry(note.range);
    return { ...note, range: "start" in found ? { start: found.start, end: found.end } : null };
  };
  const threads = link.threads.map((thread) => ({ ...thread, note: rebase(thread.note) }));
  return { ...link, content, threads };
}

export function makeLink(
  review: SharedReview,
  target: ShareTarget,
  base: string,
): { url: string; keys: SharedKeys } {
  return { url: encodeLink(writeReview(review, target), base), keys: keysOf(review) };
}
