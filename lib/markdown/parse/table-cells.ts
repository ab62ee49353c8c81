import type { SourceRange } from "@/lib/model/placement";
import type { Run } from "../tree";
import { MappedText } from "./mapped-text";

export interface Cell extends SourceRange {
  content: MappedText;
}

/** Splits a row at its pipes as the tokenizer does, keeping the offsets that it drops. */
export function splitCells(row: Run): Cell[] {
  let start = row.start;
  const cells = row.text.split(/(?<!\\)\|/).map((written): Cell => {
    const text = written.trim();
    const padding = text
      ? written.length - written.trimStart().length
      : Math.min(written.length, 1);
    const run = { text, start: start + padding, end: start + padding + text.length };
    start += written.length + 1;
    return { start: run.start, end: run.end, content: withPipesUnescaped(run) };
  });
  return row.text.trimStart().startsWith("|") ? cells.slice(1) : cells;
}

function withPipesUnescaped(run: Run): MappedText {
  const content = new MappedText([run]);
  if (!run.text.includes("\\|")) return content;
  return new MappedText(content.decode(0, run.text.length, /\\\|/g, () => "|"));
}
