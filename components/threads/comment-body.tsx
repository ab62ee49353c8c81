import { type ReactNode } from "react";
import { onDemand } from "../ui/on-demand";

/** Text with none of these reads the same as Markdown, and most comments have none. */
const MAY_BE_MARKDOWN = /[*_`~[<&|\\#>]|^\s*(?:[-+=]|\d+[.)])|^(?: {4}|\t)|:\/\/|www\./m;

const MarkdownComment = onDemand(async () => (await import("./markdown-comment")).MarkdownComment);

export function CommentBody({ text }: { text: string | undefined }): ReactNode {
  if (!text) return null;
  const plain = <p className="comment-body whitespace-pre-wrap">{text}</p>;
  if (!MAY_BE_MARKDOWN.test(text)) return plain;
  return <MarkdownComment text={text} fallback={plain} />;
}
