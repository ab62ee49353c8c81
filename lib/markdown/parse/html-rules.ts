/** Which HTML is shown as HTML. Browsers rearrange what breaks these rules, which would lose offsets. */
import { isRun, type Branch, type TreeNode } from "../tree";

const words = (list: string): Set<string> => new Set(list.split(/\s+/));

export const SAFE_TAGS = words(`a abbr b bdi blockquote br caption cite code dd del details dfn div
  dl dt em figcaption figure h1 h2 h3 h4 h5 h6 hr i img ins kbd li mark ol p pre q rp rt ruby s samp
  small span strike strong sub summary sup table tbody td tfoot th thead tr tt u ul var wbr`);

export const VOID_TAGS = words("br col hr img input wbr");

const SECTIONS = "thead tbody tfoot";

const PARENTS: Record<string, Set<string>> = {
  li: words("ul ol"),
  dt: words("dl"),
  dd: words("dl"),
  summary: words("details"),
  figcaption: words("figure"),
  caption: words("table"),
  thead: words("table"),
  tbody: words("table"),
  tfoot: words("table"),
  tr: words(`table ${SECTIONS}`),
  td: words("tr"),
  th: words("tr"),
  rt: words("ruby"),
  rp: words("ruby"),
};

const ONLY_PARTS = words(`table ${SECTIONS} tr`);

export const OPTIONAL_END = words(`p li dt dd td th tr ${SECTIONS}`);

export function needsParent(tag: string): boolean {
  return tag in PARENTS;
}

export function fitsIn(tag: string, parent: string): boolean {
  return PARENTS[tag]?.has(parent) ?? true;
}

export function holdsOnlyWhatFits({ tag, children }: Branch): boolean {
  const fits = (child: TreeNode): boolean =>
    isRun(child) ? !/[^ \t\n]/.test(child.text) : needsParent(child.tag);
  return !ONLY_PARTS.has(tag) || children.every(fits);
}
