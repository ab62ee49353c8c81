import type { ReviewKind } from "@/lib/model/document";
import { LIMITS } from "@/lib/model/limits";

/** What each kind of review calls its text, and how long that may be. */
export const TEXTS: Record<ReviewKind, { noun: string; maxBytes: number }> = {
  plan: { noun: "plan", maxBytes: LIMITS.planBytes },
  code: { noun: "diff", maxBytes: LIMITS.diffBytes },
};
