import type { SourceRange } from "@/lib/model/placement";
import { characterStart } from "../../character-start";
import { patternOf, phraseOf } from "./words";

const BEFORE = 50;
const AFTER = 130;

/** The query's words side by side, else its longest term that occurs; null if none does. */
export function bestMatch(text: string, query: string, terms: string[]): SourceRange | null {
  for (const pattern of [phraseOf(query), ...terms.map((term) => patternOf([term]))]) {
    const match = new RegExp(pattern, "iu").exec(text);
    if (match) return { start: match.index, end: match.index + match[0].length };
  }
  return null;
}

/** The match with a line's worth of its surroundings, cut between words where there are any. */
export function snippetAround(text: string, { start, end }: SourceRange): string {
  const from = characterStart(text, Math.max(0, start - BEFORE));
  const to = characterStart(text, Math.min(text.length, end + AFTER));
  let before = text.slice(from, start);
  let after = text.slice(end, to);
  if (from > 0) before = `…${before.replace(/^\S{0,20}\s+/, "")}`;
  if (to < text.length) after = `${after.replace(/\s+\S{0,20}$/, "")}…`;
  return `${before}${text.slice(start, end)}${after}`.replace(/\s+/g, " ").trim();
}
