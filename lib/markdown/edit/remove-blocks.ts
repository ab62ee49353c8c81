import type { Branch } from "../tree";
import type { Layout, Splice } from "./layout";

/** Anything else between two blocks is a link's definition, which must stay. */
const BLANK = /^[\s>]*$/;

/** Takes blocks out from among their siblings, with the blank lines that would be left over. */
export function removeBlocks(
  layout: Layout,
  siblings: readonly Branch[],
  gone: Set<Branch>,
): Splice[] {
  const { source } = layout;
  const splices: Splice[] = [];
  let kept: Branch | undefined;

  siblings.forEach((block, index) => {
    if (!gone.has(block)) return void (kept = block);
    const [previous, next] = [siblings[index - 1], siblings[index + 1]];
    let { start, end } = block;
    let text = "";
    if (kept) {
      if (BLANK.test(source.slice(previous!.end, start))) start = previous!.end;
      if (next && !gone.has(next) && wouldJoin(layout, kept, block, next))
        text = layout.continued("\n", kept.start);
    } else if (next && !siblings[0]!.html && BLANK.test(source.slice(end, next.start))) {
      // The next block moves up behind the first one's bullet. After HTML it needs its blank line.
      const startsLine = (at: number): boolean =>
        BLANK.test(source.slice(layout.lineStart(at), at));
      const wholeLines =
        startsLine(siblings[0]!.start) && next.start > layout.lines.end(layout.lines.lineAt(end));
      [start, end] = wholeLines
        ? [layout.lineStart(start), layout.lineStart(next.start)]
        : [start, next.start];
    }
    splices.push({ start, end, text });
  });
  return splices;
}

function wouldJoin({ lines }: Layout, before: Branch, removed: Branch, after: Branch): boolean {
  if (["li", "tr", "tbody"].includes(removed.tag) || (before.bare && after.tag === "ul"))
    return false;
  return lines.lineAt(after.start) - lines.lineAt(removed.end) === 1;
}

/** Gives the items that stay the numbers that the first items had, so that none is skipped. */
export function renumber(
  { source }: Layout,
  items: readonly Branch[],
  gone: Set<Branch>,
): Splice[] {
  const numberOf = ({ start }: Branch): string => /^\d*/.exec(source.slice(start, start + 9))![0];
  return items
    .filter((item) => !gone.has(item))
    .flatMap((item, index) => {
      const [was, text] = [numberOf(item), numberOf(items[index]!)];
      // A wider number would push the item's text past the lines that continue it.
      if (text === was || text.length > was.length) return [];
      return { start: item.start, end: item.start + was.length, text };
    });
}
