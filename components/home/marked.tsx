import type { ReactNode } from "react";
import { findTerms, termsOf } from "@/lib/reviews/record/search/words";

/** `text`, with whatever `query` matches in it highlighted. */
export function Marked({ text, query = "" }: { text: string; query?: string }): ReactNode {
  const matches = findTerms(text, termsOf(query));
  return (
    <>
      {text.slice(0, matches[0]?.start)}
      {matches.flatMap(({ start, end }, index) => [
        <mark key={start} className="rounded-xs bg-warning/25 text-ink">
          {text.slice(start, end)}
        </mark>,
        text.slice(end, matches[index + 1]?.start),
      ])}
    </>
  );
}
