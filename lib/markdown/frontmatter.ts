import type { Frontmatter } from "@/lib/model/document";
import { readYamlBlock } from "./parse/yaml-block";

/** A leading YAML block, and the Markdown after it. Every value is text, as it was written. */
export function extractFrontmatter(markdown: string): {
  frontmatter: Frontmatter | null;
  content: string;
} {
  const block = readYamlBlock(markdown);
  if (!block) return { frontmatter: null, content: markdown };
  const fields = block.entries.map(({ key, value }) => [
    key,
    Array.isArray(value) ? value.map((item) => item.text) : value.text,
  ]);
  return { frontmatter: Object.fromEntries(fields), content: markdown.slice(block.end) };
}
