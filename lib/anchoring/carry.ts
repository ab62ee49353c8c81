/**
 * Follows passages from one version of a plan to another. The texts are aligned once, word by
 * word, and any range is then looked up. In doubt a passage is `removed`: a note on the wrong
 * words is worse than one on none.
 */
import type { PlanPlacement, SourceRange } from "@/lib/model/placement";
import { followRange } from "./follow-range";
import { inOrder } from "./in-order";
import { pairAnywhere } from "./pair-anywhere";
import { pairNearby } from "./pair-nearby";
import { Pairing } from "./pairing";
import { wording, wordsIn } from "./words";

export interface Alignment {
  pairing: Pairing;
  /** Where a range of the earlier text is in the later one. */
  carry(range: SourceRange): PlanPlacement;
}

export function alignTexts(before: string, after: string): Alignment {
  const pairing = new Pairing(before, after);
  pairAnywhere(pairing);
  pairNearby(pairing);
  const stayed = inOrder(pairing.forward);

  function carry(range: SourceRange): PlanPlacement {
    if (before === after) return { state: "kept", start: range.start, end: range.end };
    const passage = wordsIn(pairing.before, range);
    const found = followRange(pairing, passage, range);
    if (!found) return { state: "removed" };
    if (
      wording(before.slice(range.start, range.end)) !== wording(after.slice(found.start, found.end))
    ) {
      return { state: "edited", ...found };
    }
    const moved = passage.from < passage.to && !stayed[(passage.from + passage.to - 1) >> 1];
    return { state: moved ? "moved" : "kept", ...found };
  }
  return { pairing, carry };
}
