/** Chooses among the occurrences of a quote, from the little that a link says besides. */
import type { SourceRange } from "@/lib/model/placement";
import { bisect } from "@/lib/markdown/bisect";

export interface Hints {
  /** The note's text, which often names its section or its neighbours. */
  comment?: string;
  /** Where the note before it starts: people work down the page. */
  after?: number;
  /** Where its author already has such a note: nobody deletes one passage twice. */
  taken?: ReadonlySet<number>;
}

const WEIGHTS = { taken: -16, wordEdge: 4, sharedWord: 1.5, nextInOrder: 1 };
const NEARBY = 60;
const WORD = /[\p{L}\p{N}]/u;

/** Numbers and the stems of longer words: short ones are everywhere. */
function clues(text: string): Set<string> {
  const words = text.toLowerCase().match(/\d+|[a-z]{4,}|[^\P{L}a-z]{2}/gu) ?? [];
  return new Set(words.map((word) => word.slice(0, 5)));
}

/** `candidates` are in order from `hints.after`, and round again from the top. */
export type Chooser = (candidates: SourceRange[], hints: Hints) => SourceRange;

export function createChooser(source: string): Chooser {
  let headings: RegExpExecArray[] | undefined;

  function surroundings({ start, end }: SourceRange): string {
    const all = (headings ??= [...source.matchAll(/^#{1,6} .{0,200}/gm)]);
    const heading = all[bisect(all.length, (index) => all[index]!.index > start) - 1];
    const before = source.slice(Math.max(0, start - NEARBY), start);
    const after = source.slice(end, end + NEARBY);
    const line = `${before.slice(before.lastIndexOf("\n") + 1)} ${after.split("\n", 1)[0]}`;
    return `${heading?.[0] ?? ""} ${line}`;
  }

  const splitsWord = (at: number): boolean =>
    WORD.test(source.charAt(at - 1)) && WORD.test(source.charAt(at));

  return (candidates, { comment = "", taken }) => {
    const wanted = clues(comment.slice(0, 500));
    const scores = candidates.map((range, index) => {
      const nearby = wanted.size > 0 ? [...clues(surroundings(range))] : [];
      return (
        WEIGHTS.taken * Number(taken?.has(range.start) ?? false) +
        WEIGHTS.wordEdge * (Number(!splitsWord(range.start)) + Number(!splitsWord(range.end))) +
        WEIGHTS.sharedWord * nearby.filter((clue) => wanted.has(clue)).length +
        WEIGHTS.nextInOrder * Number(index === 0)
      );
    });
    return candidates[scores.indexOf(Math.max(...scores))]!;
  };
}
