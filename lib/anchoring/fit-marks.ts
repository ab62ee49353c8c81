/** A match that was blind to marks, looked at again with them. */
import type { SourceRange } from "@/lib/model/placement";
import { BULLET, EMOJI, type Folded, isSpace } from "./fold";

export interface Fit extends SourceRange {
  /** How many of the quote's marks and spaces the passage lacks. It may have more of its own. */
  missing: number;
}

/** A link's blanked target can lie between a word and the mark beside it. */
const REACH = 2_000;

/** `start` is where the quote's units are among the passage's. The range is in `passage.text`. */
export function fitMarks(quote: Folded, passage: Folded, start: number): Fit {
  let missing = 0;

  /** Finds `marks` in order, going from `from` towards `limit`; gives where the last was found. */
  function follow(marks: string[], from: number, limit: number, step: 1 | -1): number {
    let reached = from;
    for (const mark of marks) {
      const stretches = mark === "-" || mark === EMOJI;
      if (stretches && passage.text[reached] === mark) continue;
      const stop = reached + step * Math.min(REACH, Math.abs(limit - reached));
      let at = reached + step;
      while (at !== stop && passage.text[at] !== mark) at += step;
      if (at === stop) {
        missing++;
        continue;
      }
      // One dash stands for `---`, and one emoji for a whole shortcode.
      while (stretches && passage.text[at + step] === mark) at += step;
      reached = at;
    }
    return reached;
  }

  const marksIn = (from: number, to: number): string[] =>
    [...quote.text.slice(from, to)].filter((unit) => unit !== BULLET && !isSpace(unit, 0));

  const last = quote.at.length - 1;
  for (let index = 0; index < last; index++) {
    const [from, to] = [quote.at[index]! + 1, quote.at[index + 1]!];
    if (from >= to) continue;
    const [here, next] = [passage.at[start + index]!, passage.at[start + index + 1]!];
    if (next - here <= 1) missing++;
    else follow(marksIn(from, to), here, next, 1);
  }

  const [head, tail] = [passage.at[start]!, passage.at[start + last]!];
  const before = Math.min(passage.at[start - 1] ?? -1, head - 1);
  const after = Math.max(passage.at[start + last + 1] ?? passage.text.length, tail + 1);
  const first = follow(marksIn(0, quote.at[0]!).reverse(), head, before, -1);
  const final = follow(marksIn(quote.at[last]! + 1, quote.text.length), tail, after, 1);
  return { start: first, end: final + 1, missing };
}
