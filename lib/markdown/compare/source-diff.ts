import type { DiffResult } from "@/lib/model/document";
import { diffSequences, type Change } from "./diff-sequences";

const CONTEXT = 3;

/** A unified diff that `git apply` takes. It is empty when the texts are the same. */
export function diffSource(original: string, modified: string): DiffResult {
  const older = linesOf(original);
  const newer = linesOf(modified);
  const hunks: Change[][] = [];
  for (const change of diffSequences(older, newer)) {
    const hunk = hunks.at(-1);
    if (hunk && change.oldFrom - hunk.at(-1)!.oldTo <= 2 * CONTEXT) hunk.push(change);
    else hunks.push([change]);
  }
  const body = hunks.map((changes) => writeHunk(changes, older, newer)).join("");
  return { original, modified, diffText: body && `--- a/plan.md\n+++ b/plan.md\n${body}` };
}

function linesOf(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

function writeHunk(changes: Change[], older: string[], newer: string[]): string {
  const [first, last] = [changes[0]!, changes.at(-1)!];
  const before = Math.min(CONTEXT, first.oldFrom);
  const after = Math.min(CONTEXT, older.length - last.oldTo);
  const span = (from: number, to: number): string =>
    `${from - before + Number(to + after > from - before)},${to + after - from + before}`;

  let hunk = `@@ -${span(first.oldFrom, last.oldTo)} +${span(first.newFrom, last.newTo)} @@\n`;
  let cursor = first.oldFrom - before;
  for (const { oldFrom, oldTo, newFrom, newTo } of changes) {
    hunk += signed(" ", older.slice(cursor, oldFrom));
    hunk += signed("-", older.slice(oldFrom, oldTo)) + signed("+", newer.slice(newFrom, newTo));
    cursor = oldTo;
  }
  return hunk + signed(" ", older.slice(cursor, cursor + after));
}

function signed(sign: string, lines: string[]): string {
  const ended = (line: string): string =>
    line.endsWith("\n") ? line : `${line}\n\\ No newline at end of file\n`;
  return lines.map((line) => sign + ended(line)).join("");
}
