import { label, type Branch } from "../tree";
import { parseMarkdown } from "./markdown";
import { collapseSpaces } from "./tidy";
import { readYamlBlock, type YamlBlock, type YamlEntry } from "./yaml-block";

/** One job often wants the HTML, the visible text and the blocks of the same one or two texts. */
let recent: { source: string; blocks: Branch[] }[] = [];

/** A plan's top-level blocks. Callers share the result, and must not change it. */
export function parsePlan(source: string): readonly Branch[] {
  const known = recent.find((entry) => entry.source === source);
  if (known) return known.blocks;

  const text = source.replaceAll("\0", "\uFFFD");
  const yaml = readYamlBlock(text);
  const blocks = parseMarkdown(text, { from: yaml?.end ?? Number(text.startsWith("\uFEFF")) });
  if (yaml) blocks.unshift(card(yaml));
  if (!recent.length) queueMicrotask(() => (recent = []));
  recent = [{ source, blocks }, ...recent.slice(0, 1)];
  return blocks;
}

function card({ entries, inner }: YamlBlock): Branch {
  const children = entries.flatMap((entry) => [label("dt", entry.key, entry.start), field(entry)]);
  const branch = { tag: "dl", children, ...inner, attributes: { class: "front-matter" } };
  collapseSpaces(branch);
  return branch;
}

function field({ value, nested, start, end }: YamlEntry): Branch {
  const wrap = (tag: string, children: Branch["children"]): Branch => ({
    tag,
    children,
    start,
    end,
  });
  if (!Array.isArray(value)) return wrap("dd", nested ? [wrap("pre", value.runs)] : value.runs);
  const items = value.map(({ runs, start, end }) => ({ tag: "li", children: runs, start, end }));
  return wrap("dd", items.length ? [wrap("ul", items)] : []);
}
