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
  const [first, heir] = [siblings[0], siblings.find((block) => !gone.has(block))];
  if (!first || !gone.size) return [];
  const lead = ({ start }: Branch): string => source.slice(layout.lineStart(start), start);
  const behindBullet = !BLANK.test(lead(first));
  // The first block that stays moves up behind the bullet, unless that would shift its first line.
  const needsFiller = behindBullet && heir && lead(heir).length !== lead(first).length;
  let kept: Branch | undefined;

  return siblings.flatMap((block, index) => {
    const [previous, next] = [siblings[index - 1], siblings[index + 1]];
    const { start, end } = block;
    if (!gone.has(block) || (block === first && needsFiller)) {
      kept = block;
      return gone.has(block) ? { start, end, text: "&nbsp;" } : [];
    }
    if (kept) {
      const joins = wouldJoin(layout, kept, block, next && !gone.has(next) ? next : undefined);
      const from = BLANK.test(source.slice(previous!.end, start)) ? previous!.end : start;
      return { start: from, end, text: joins ? layout.continued("\n", kept.start) : "" };
    }
    // After HTML, Markdown needs its blank line.
    if (!next || first.html || !BLANK.test(source.slice(end, next.start)))
      return { start, end, text: "" };
    const linesUp = lead(next).length === lead(block).length;
    if (behindBullet || linesUp || layout.lineStart(next.start) < end)
      return { start, end: next.start, text: "" };
    return { start: layout.lineStart(start), end: layout.lineStart(next.start), text: "" };
  });
}

/** Whether the line after a removed block would be read as more of the block before it. */
function wouldJoin(
  { lines, source }: Layout,
  before: Branch,
  removed: Branch,
  after?: Branch,
): boolean {
  if (["li", "tr", "tbody"].includes(removed.tag) || (before.bare && after?.tag === "ul"))
    return false;
  const line = lines.lineAt(removed.end) + 1;
  const isDefinition = /^[\s>]*\[.+\]:/.test(source.slice(lines.start(line), lines.end(line)));
  return isDefinition || (after !== undefined && lines.lineAt(after.start) === line);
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
