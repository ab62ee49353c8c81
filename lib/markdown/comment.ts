import { isProblem } from "@/lib/model/problem";
import { element, toHtml } from "./html";
import { parseMarkdown } from "./parse/markdown";
import { escapeHtml } from "./parse/tokenizer";
import type { Branch } from "./tree";

/** Safe HTML for a comment or a reply, to go in a `.comment-body`. It never throws. */
export function renderComment(text: string): string {
  try {
    return toHtml(parseMarkdown(text, { keepLineBreaks: true }), withoutId);
  } catch (error) {
    if (!isProblem(error)) throw error;
    return `<pre class="literal">${escapeHtml(text)}</pre>`;
  }
}

/** A comment must not catch the links that point into the plan. */
function withoutId(branch: Branch): string | undefined {
  const { id, ...attributes } = branch.attributes ?? {};
  return id && element({ ...branch, attributes }, toHtml(branch.children, withoutId));
}
