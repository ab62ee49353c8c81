import { fenced, oneLine, paragraphs } from "@/lib/feedback/message";
import { extractFrontmatter } from "@/lib/markdown/frontmatter";
import { mergeFrontmatter } from "@/lib/markdown/merge-frontmatter";
import type { Frontmatter, ReviewKind } from "@/lib/model/document";

export interface DocumentParts {
  kind: ReviewKind;
  title: string;
  /** Fields that the plan's own, which are older, take the place of. */
  origins: Frontmatter;
  /** Fields that the review knows better than the plan does. */
  standing: Frontmatter;
  appendix: string;
}

export function writeDocument(content: string, parts: DocumentParts): string {
  const { kind, title, origins, standing, appendix } = parts;
  const body =
    kind === "plan"
      ? content
      : `${paragraphs(`# ${oneLine(title)}`, fenced(content.replace(/\r?\n$/, ""), "diff"))}\n`;
  const own = extractFrontmatter(body).frontmatter ?? {};
  const missing = Object.entries(origins).filter(([key]) => !own[key]);
  const document = mergeFrontmatter(body, { ...Object.fromEntries(missing), ...standing });
  return appendix ? `${document.trimEnd()}\n\n${appendix}\n` : document;
}
