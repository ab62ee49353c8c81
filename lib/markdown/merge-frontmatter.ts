import { stringify } from "yaml";
import type { Frontmatter } from "@/lib/model/document";
import { lineEndOf } from "./parse/source-lines";
import { readYamlBlock, type YamlEntry } from "./parse/yaml-block";

/**
 * Writes fields into a plan's front matter, making one if there is none. A text replaces the
 * plan's own value and a list is added to it. Everything else stays as it was written.
 */
export function mergeFrontmatter(source: string, fields: Frontmatter): string {
  const lineEnd = lineEndOf(source);
  const block = readYamlBlock(source);
  const entries = block?.entries ?? [];
  const added = Object.entries(fields)
    .filter(([key]) => !entries.some((entry) => entry.key === key))
    .map(([key, value]) => writeField(key, value, lineEnd))
    .join("");
  if (!block) {
    const body = source.replace(/^\uFEFF/, "");
    return added ? `---${lineEnd}${added}---${lineEnd}${lineEnd}${body}` : body;
  }

  const merged = entries.map((entry) => {
    if (!Object.hasOwn(fields, entry.key)) return source.slice(entry.start, entry.end);
    const value = fields[entry.key]!;
    const united = Array.isArray(value) ? [...new Set([...itemsOf(entry), ...value])] : value;
    return rewriteEntry(source, entry, united);
  });
  // Obsidian and static site generators do not see front matter behind a byte order mark.
  const head = source.slice(0, entries[0]!.start).replace(/^\uFEFF/, "");
  return head + merged.join("") + added + source.slice(block.inner.end);
}

/** An entry with a new value, or with none to drop it. Comment lines under it stay. */
export function rewriteEntry(source: string, entry: YamlEntry, value?: string | string[]): string {
  const written = source.slice(entry.start, entry.end);
  const comments = written.match(/^#.*(?:\r\n?|\n)/gm)?.join("") ?? "";
  return (value === undefined ? "" : writeField(entry.key, value, lineEndOf(written))) + comments;
}

function writeField(key: string, value: string | string[], lineEnd: string): string {
  return stringify({ [key]: value }, { lineWidth: 0 }).replaceAll("\n", lineEnd);
}

function itemsOf({ value }: YamlEntry): string[] {
  if (Array.isArray(value)) return value.map((item) => item.text);
  return value.text.split(",").flatMap((item) => item.trim() || []);
}
