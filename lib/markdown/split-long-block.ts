/** A browser lays out a whole list or table at once, so a very long one is shown as several. */
import { isUnmapped, label, textOf, type Branch } from "./tree";

const ITEMS_A_PART = 99;
const ROWS_A_PART = 150;
/** More columns than this need the sideways scrolling that only a whole table has. */
const MAX_COLUMNS = 12;

export function splitLongBlock(block: Branch): Branch[] {
  if (block.html || isUnmapped(block)) return [block];
  if (block.tag === "ul" || block.tag === "ol") return splitList(block);
  return block.tag === "table" ? splitTable(block) : [block];
}

function inGroups(branches: Branch[], size: number): Branch[][] {
  const length = Math.ceil(branches.length / size);
  return Array.from({ length }, (_, index) => branches.slice(index * size, (index + 1) * size));
}

function part(block: Branch, index: number, children: Branch[]): Branch {
  const attributes = { ...block.attributes, class: index ? "part continued" : "part" };
  return { ...block, attributes, children };
}

function splitList(list: Branch): Branch[] {
  if (list.children.length <= ITEMS_A_PART) return [list];
  let number = Number(list.attributes?.start ?? 1);
  return inGroups(list.children as Branch[], ITEMS_A_PART).map((items, index) => {
    const shorter = part(list, index, items);
    if (list.tag === "ol") shorter.attributes!.start = `${number}`;
    number += items.filter((item) => !isUnmapped(item)).length;
    return shorter;
  });
}

function splitTable(table: Branch): Branch[] {
  const [head, body, ...more] = table.children as Branch[];
  const rows = (body?.children ?? []) as Branch[];
  if (rows.length <= 2 * ROWS_A_PART || more.length || rows[0]!.children.length > MAX_COLUMNS)
    return [table];
  const columns = columnWidths([...(head!.children as Branch[]), ...rows.slice(0, ROWS_A_PART)]);
  return inGroups(rows, ROWS_A_PART).map((children, index) =>
    part(table, index, [columns, ...(index ? [] : [head!]), { ...body!, children }]),
  );
}

/** The parts line up because they share their widths, which follow the columns' first rows. */
function columnWidths(rows: Branch[]): Branch {
  const weights = rows[0]!.children.map((_, column) => {
    const lengths = rows.map(({ children }) =>
      children[column] ? textOf(children[column]).length : 0,
    );
    return Math.min(Math.max(...lengths), 60) + 4;
  });
  const total = weights.reduce((sum, weight) => sum + weight);
  const children = weights.map((weight) =>
    label("col", "", 0, { style: `width:${((100 * weight) / total).toFixed(1)}%` }),
  );
  return { ...label("colgroup", "", 0), children };
}
