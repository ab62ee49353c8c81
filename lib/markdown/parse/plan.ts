import { briefly } from "../briefly";
import { label, type Branch } from "../tree";
import { parseMarkdown } from "./markdown";
import { collapseSpaces } from "./tidy";
import { readYamlBlock, type YamlBlock, type YamlEntry } from "./yaml-block";

/** At worst a tree takes 200 bytes a character, which the next job must not be short of. */
const LONGEST_KEPT = 1_000_000;

/** A plan's top-level blocks. */
export const parsePlan = briefly((source): readonly Branch[] => {
  const text = source.replaceAll("\0", "\uFFFD");
  const yaml = readYamlBlock(text);
  const blocks = parseMarkdown(text, { from: yaml?.end ?? Number(text.startsWith("\uFEFF")) });
  if (yaml) blocks.unshift(card(yaml));
  return blocks;
}, LONGEST_KEPT);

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
