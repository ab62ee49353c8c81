import type { PlanPlacement } from "@/lib/model/placement";

export function createQuoteFinder(source: string): (quote: string) => PlanPlacement {
  return (quote) => {
    const start = quote ? source.indexOf(quote) : -1;
    if (start < 0) return { state: "unplaced" };
    const state = start === source.lastIndexOf(quote) ? "exact" : "ambiguous";
    return { state, start, end: start + quote.length };
  };
}
