/** The work on links that is too slow for the thread that serves live traffic. */
import { alignTexts } from "@/lib/anchoring/carry";
import { SharedText } from "@/lib/runtime/shared-text";
import { checkReview } from "@/lib/share/check-review";
import { keysOf, type SharedKeys, textKey } from "@/lib/share/keys";
import { encodeLink } from "@/lib/share/link";
import { readReview } from "@/lib/share/read-review";
import { settleTimes } from "@/lib/share/settle-times";
import type { SharedReview, ShareTarget } from "@/lib/share/shared-review";
import { loadPayload } from "@/lib/share/short-link";
import { writeReview } from "@/lib/share/write-review";

export { writeDocument } from "./write-document";
export { textKey };

/** Threads, or images, in one commit. More would hold up every other room in the process. */
const PORTION = 250;

export interface Portion extends Pick<SharedReview, "threads" | "images"> {
  keys: SharedKeys;
}

export interface OpenedLink {
  /** A `SharedText`'s. */
  utf8: Uint8Array;
  title?: string;
  textKey: string;
  /** Each a `Portion` as JSON, so that the main thread can take them up one at a time. */
  portions: string[];
}

export async function openLink(pasted: string, pasteHosts: string[]): Promise<OpenedLink> {
  const review = readReview(await loadPayload(pasted, { pasteHosts }));
  checkReview(review);
  settleTimes(review);
  const { content, title, threads, images } = review;
  const keys = keysOf(review);
  const portions: string[] = [];
  for (let at = 0; at < Math.max(threads.length, images.length); at += PORTION) {
    const cut = <Item>(items: Item[]): Item[] => items.slice(at, at + PORTION);
    const portion: Portion = {
      threads: cut(threads),
      images: cut(images),
      keys: { threads: cut(keys.threads), images: cut(keys.images) },
    };
    portions.push(JSON.stringify(portion));
  }
  return { utf8: SharedText.from(content).utf8, title, textKey: textKey(content), portions };
}

/** Moves a link's ranges into a version that differs from its text in line ends or outer space. */
export function rebasePortions(portions: string[], from: string, to: string): string[] {
  const alignment = alignTexts(from, to);
  return portions.map((json) => {
    const portion = JSON.parse(json) as Portion;
    for (const { note } of portion.threads) {
      if (note.kind !== "annotation" || !note.range) continue;
      const found = alignment.carry(note.range);
      note.range = "start" in found ? { start: found.start, end: found.end } : null;
    }
    return JSON.stringify(portion);
  });
}

export function makeLink(
  content: string,
  discussion: Omit<SharedReview, "content">,
  target: ShareTarget,
  base: string,
): { url: string; keys: SharedKeys } {
  const review = { ...discussion, content };
  return { url: encodeLink(writeReview(review, target), base), keys: keysOf(review) };
}
