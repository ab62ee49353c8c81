import { plural } from "@/lib/model/plural";
import type { SharedReview, SharedThread, ShareTarget } from "./shared-review";

/** What a link for this target leaves out or changes, of all that the review has. */
export function lossesOf(
  { threads, images }: Omit<SharedReview, "content">,
  target: ShareTarget,
  { versions, reactions }: { versions: number; reactions: number },
): string[] {
  const sum = (count: (thread: SharedThread) => number | boolean): number =>
    threads.reduce((total, thread) => total + Number(count(thread)), 0);
  const pictures = sum(
    ({ note, replies }) => [note, ...replies].flatMap((m) => m.images ?? []).length,
  );
  const edits = sum(({ note }) => note.type === "REPLACEMENT" || note.type === "INSERTION");
  const onLines = sum(({ note }) => note.kind === "code-annotation");
  const onPassages = sum(({ note }) => note.kind === "annotation" && note.range !== null);

  const always: Loss[] = [
    [images.length + pictures, "image", "images", "only the name and path travel"],
    [reactions, "reaction", "reactions", "left out"],
    [versions - 1, "earlier version", "earlier versions", "left out"],
  ];
  const plannotator: Loss[] = [
    [sum(({ replies }) => replies.length), "reply", "replies", "left out"],
    [sum(({ resolved }) => !!resolved), "resolved thread", "resolved threads", "shown as open"],
    [edits, "replacement or insertion", "replacements and insertions", "spelt out in a comment"],
    [onLines, "note on lines", "notes on lines", "spelt out in a general comment"],
    [onPassages, "position", "positions", "Plannotator looks for the quote, and may miss it"],
  ];
  return [...(target === "plannotator" ? plannotator : []), ...always]
    .filter(([count]) => count > 0)
    .map(([count, one, many, fate]) => `${plural(count, one, many)}: ${fate}.`);
}

type Loss = [count: number, one: string, many: string, fate: string];
