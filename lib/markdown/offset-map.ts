/**
 * The `data-map` of a chunk: where each unit of its text, in document order, is in the source.
 * It is a list of spans, `gap.length` or `gap.length.width` in base 36, parted by spaces. `gap` is
 * the source skipped since the last span, or since the chunk's start. `width` is the source that
 * the span covers, where that differs from its length.
 */
import type { SourceRange } from "@/lib/model/placement";
import { isVerbatim, type Run } from "./tree";

export interface Span extends SourceRange {
  length: number;
}

export function writeOffsetMap(runs: readonly Run[], chunkStart: number): string {
  const spans: string[] = [];
  let cursor = chunkStart;
  for (let i = 0; i < runs.length; i++) {
    const run = runs[i]!;
    const gap = (run.start - cursor).toString(36);
    cursor = run.end;
    if (isVerbatim(run)) {
      while (runs[i + 1]?.start === cursor && isVerbatim(runs[i + 1]!)) cursor = runs[++i]!.end;
      spans.push(`${gap}.${(cursor - run.start).toString(36)}`);
    } else {
      spans.push(`${gap}.${run.text.length.toString(36)}.${(cursor - run.start).toString(36)}`);
    }
  }
  return spans.join(" ");
}

export function readOffsetMap(map: string, chunkStart: number): Span[] {
  let cursor = chunkStart;
  return (map ? map.split(" ") : []).map((span) => {
    const [gap = 0, length = 0, width = length] = span.split(".").map((n) => parseInt(n, 36));
    const start = cursor + gap;
    cursor = start + width;
    return { start, end: cursor, length };
  });
}
