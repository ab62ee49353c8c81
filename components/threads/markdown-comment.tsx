import { type ReactNode, useEffect, useMemo, useRef } from "react";
import { renderComment } from "@/lib/markdown/comment";
import { enhancePlan } from "../plan/enhance";

export function MarkdownComment({ text }: { text: string }): ReactNode {
  const body = useRef<HTMLDivElement>(null);
  const html = useMemo(() => ({ __html: renderComment(text) }), [text]);
  useEffect(() => enhancePlan(body.current!), [html]);
  return <div ref={body} className="comment-body" dangerouslySetInnerHTML={html} />;
}
