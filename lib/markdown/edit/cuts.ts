import type { SourceRange } from "@/lib/model/placement";
import { bisect } from "../bisect";
import { isVerbatim, sliceRun, type Run } from "../tree";
import type { Cut } from "./conflicts";

/** What is left of a run: text that stays, and cuts. A cut's text appears at its start only. */
export type Part = { kept: Run } | { cut: Cut; text: string };

/** Cuts that do not conflict, on the boundaries of visible characters. */
export class Cuts {
  constructor(private readonly cuts: readonly Cut[]) {}

  /** Those that take something from a range, or insert after something in it. */
  in({ start, end }: SourceRange): Cut[] {
    const { cuts } = this;
    const from = bisect(cuts.length, (n) => cuts[n]!.end > start);
    const to = bisect(cuts.length, (n) => cuts[n]!.start >= end && cuts[n]!.end > end);
    return cuts.slice(from, to);
  }

  cover(range: SourceRange): boolean {
    return this.in(range).some(({ start, end }) => start <= range.start && range.end <= end);
  }

  split(run: Run): Part[] {
    const offsetOf = (at: number): number =>
      at <= run.start ? 0 : at >= run.end || !isVerbatim(run) ? run.text.length : at - run.start;
    const parts: Part[] = [];
    let cursor = 0;
    for (const cut of this.in(run)) {
      if (cursor < offsetOf(cut.start))
        parts.push({ kept: sliceRun(run, cursor, offsetOf(cut.start)) });
      parts.push({ cut, text: cut.start >= run.start ? cut.text : "" });
      cursor = offsetOf(cut.end);
    }
    if (cursor < run.text.length) parts.push({ kept: sliceRun(run, cursor) });
    return parts;
  }

  /** The text of some runs once edited, for places where nothing is Markdown. */
  applyTo(runs: readonly Run[]): string {
    const parts = runs.flatMap((run) => this.split(run));
    return parts.map((part) => ("kept" in part ? part.kept.text : part.text)).join("");
  }
}
