/** Places a quote that came without offsets. It is a browser's selection, so often no substring. */
import { visibleText } from "@/lib/markdown/visible-text";
import type { PlanPlacement, SourceRange } from "@/lib/model/placement";
import { bisect } from "@/lib/markdown/bisect";
import { fitMarks } from "./fit-marks";
import { type Folded, foldMarks, foldSpaces } from "./fold";
import { createChooser, type Hints } from "./likeliest";
import { earliestReading, laterReading } from "./readings";
import { indexText } from "./text-index";

/** A text that a quote may have been cut from. Without a map, its offsets are the source's. */
interface Reading {
  text: string;
  starts?: ArrayLike<number>;
  ends?: ArrayLike<number>;
}

type Fold = (text: string) => Folded;
type Matcher = (quote: Folded, after: number) => SourceRange[];

const MAX_CANDIDATES = 16;
/** From this many units on, a quote's words alone identify it, and marks may differ. */
const TELLING_LENGTH = 16;

export type QuoteFinder = (quote: string, hints?: Hints) => PlanPlacement;

export function createQuoteFinder(source: string): QuoteFinder {
  const visible = visibleText(source);
  // From the strictest to the most forgiving. Each is indexed only once a quote gets that far.
  const passes: { fold: Fold; read: () => Reading; match?: Matcher }[] = [
    { fold: foldSpaces, read: () => visible },
    { fold: foldSpaces, read: () => ({ text: source }) },
    { fold: foldMarks, read: () => ({ text: laterReading(source) }) },
    { fold: foldMarks, read: () => visible },
    { fold: foldMarks, read: () => ({ text: earliestReading(source) }) },
    { fold: foldMarks, read: () => ({ text: source }) },
  ];
  const choose = createChooser(source);

  function find(quote: string, hints: Hints): PlanPlacement | undefined {
    const folds = new Map<Fold, Folded>();
    for (const pass of passes) {
      const folded = folds.getOrInsertComputed(pass.fold, (fold) => fold(quote));
      pass.match ??= createMatcher(pass.read(), pass.fold);
      const found = pass.match(folded, hints.after ?? 0);
      if (found.length === 1) return { state: "exact", ...found[0]! };
      if (found.length > 1) return { state: "ambiguous", ...choose(found, hints) };
    }
  }

  return (quote, hints = {}) => {
    // Accents and Hangul look the same composed or not, and programs differ in which they write.
    for (const form of new Set([quote, quote.normalize("NFC"), quote.normalize("NFD")])) {
      const found = find(form, hints);
      if (found) return found;
    }
    return { state: "unplaced" };
  };
}

function createMatcher({ text, starts, ends }: Reading, fold: Fold): Matcher {
  const passage = fold(text);
  const search = indexText(passage.units);
  const { at } = passage;
  const startOf = (index: number): number => starts?.[index] ?? index;

  return (quote, after) => {
    const { length } = quote.units;
    const from = bisect(at.length, (index) => startOf(at[index]!) >= after);
    const blind = fold === foldMarks;
    const telling = length >= TELLING_LENGTH;
    // Most blind matches of a short quote turn out to lack its marks.
    const limit = blind && !telling ? MAX_CANDIDATES ** 2 : MAX_CANDIDATES;
    const fits = search(quote.units, from, limit).map((start) =>
      blind
        ? fitMarks(quote, passage, start)
        : { start: at[start]!, end: at[start + length - 1]! + 1, missing: 0 },
    );
    const best = telling ? Math.min(...fits.map((fit) => fit.missing)) : 0;
    return fits
      .filter((fit) => fit.missing === best)
      .slice(0, MAX_CANDIDATES)
      .map(({ start, end }) => ({ start: startOf(start), end: ends?.[end - 1] ?? end }));
  };
}
