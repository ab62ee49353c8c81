import { useState } from "react";
import type { ListQuery } from "@/lib/reviews/record/list-query";

export type Filters = Omit<ListQuery, "limit" | "files">;

export interface Browsing {
  filters: Filters;
  /** Starts again from the first page. */
  filter: (changes: Filters) => void;
  older: (cursor: string) => void;
  newer: () => void;
}

/** The address follows the filters, so that Back from a review returns to the same list. */
export function useBrowsing(initial: Filters): Browsing {
  const [{ filters, trail }, setState] = useState({
    filters: initial,
    trail: [] as Filters["cursor"][],
  });

  function go(next: Filters, nextTrail: typeof trail): void {
    const given = Object.entries(next).filter(([, value]) => value);
    history.replaceState(null, "", given.length > 0 ? `/?${new URLSearchParams(given)}` : "/");
    setState({ filters: next, trail: nextTrail });
  }

  return {
    filters,
    filter: (changes) => go({ ...filters, ...changes, cursor: undefined }, []),
    older: (cursor) => go({ ...filters, cursor }, [...trail, filters.cursor]),
    newer: () => go({ ...filters, cursor: trail.at(-1) }, trail.slice(0, -1)),
  };
}
