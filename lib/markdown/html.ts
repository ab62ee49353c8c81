import { VOID_TAGS } from "./parse/html-rules";
import { escapeHtml } from "./parse/tokenizer";
import { isRun, type Attributes, type Branch, type TreeNode } from "./tree";

/** Gives an element's HTML, or nothing to leave it to the default. */
export type Override = (branch: Branch) => string | undefined;

export function toHtml(nodes: readonly TreeNode[], override?: Override): string {
  const write = (node: TreeNode): string =>
    isRun(node)
      ? escapeText(node.text)
      : (override?.(node) ?? element(node, toHtml(node.children, override)));
  // Joining makes one flat string, where adding would keep a chain of every small piece.
  return nodes.length === 1 ? write(nodes[0]!) : nodes.map(write).join("");
}

export function element(
  { tag, attributes, bare }: Pick<Branch, "tag" | "attributes" | "bare">,
  content: string,
): string {
  if (bare) return content;
  const open = `<${tag}${attributes ? writeAttributes(attributes) : ""}>`;
  if (VOID_TAGS.has(tag)) return open + content;
  // A browser drops the first line end of a `pre`.
  return `${open}${tag === "pre" && content.startsWith("\n") ? "\n" : ""}${content}</${tag}>`;
}

/** A browser would read a carriage return before a line feed as part of it. */
function escapeText(text: string): string {
  return text === "\r" ? "&#13;" : escapeHtml(text);
}

function writeAttributes(attributes: Attributes): string {
  let html = "";
  for (const [name, value] of Object.entries(attributes)) html += ` ${name}="${escapeHtml(value)}"`;
  return html;
}
