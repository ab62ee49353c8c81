import { toQuery } from "@/lib/api/client";
import type { SourceRange } from "@/lib/model/placement";

/** What a review's address can point at. */
export interface ReviewView {
  /** The version; the newest if absent. */
  v?: number;
  /** The version to compare it with. */
  since?: number;
  thread?: string;
  /** A passage, as source offsets: "120-134". */
  at?: string;
}

export function reviewPath(id: string, view: ReviewView = {}): string {
  return `/r/${id}${toQuery(view)}`;
}

export function passageOf({ at }: ReviewView): SourceRange | undefined {
  const [start, end] = at?.split("-").map(Number) ?? [];
  return start === undefined || end === undefined ? undefined : { start, end };
}
