import type { PlanPlacement, SourceRange } from "@/lib/model/placement";

export interface Alignment {
  before: string;
  after: string;
  /** Where a range of the earlier text is in the later one. */
  carry(range: SourceRange): PlanPlacement;
}

export function alignTexts(before: string, after: string): Alignment {
  return {
    before,
    after,
    carry(range) {
      const passage = before.slice(range.start, range.end);
      for (const margin of [0, 16, 64]) {
        const from = Math.max(0, range.start - margin);
        const context = before.slice(from, range.end + margin);
        const at = after.indexOf(context);
        if (at < 0) break;
        if (at !== after.lastIndexOf(context)) continue;
        const start = at + range.start - from;
        return { state: "kept", start, end: start + passage.length };
      }
      return { state: "removed" };
    },
  };
}
