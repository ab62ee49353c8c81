import { formatPatch } from "diff";
import type { LineRange } from "@/lib/model/code-annotation";
import { findFile } from "./lines";
import { trimContext } from "./rediff";
import { isOnSide, type Row, rowsOf, toHunks } from "./rows";
import type { Hunk, Patch, PatchFile } from "./types";
import { withAllContext } from "./whole-file";

export interface Suggestion extends LineRange {
  /** What should stand in place of the lines; empty to remove them. */
  suggestedCode: string;
  /** Why it is to be named but not made. */
  obstacle?: string;
}

const NO_CONTEXT =
  "The reviewed diff does not show the line after one of these suggestions.\nIf git refuses the patch, use: git apply --unidiff-zero\n";

/**
 * A patch that makes the suggested edits on top of the reviewed change. One that cannot be made,
 * such as the later of two that overlap, is named above the diff, where git reads nothing.
 */
export function suggestionsPatch(
  patch: Patch,
  suggestions: Suggestion[],
  wholeFiles: ReadonlyMap<string, string> = new Map(),
): string {
  const remarks = new Set<string>();
  const leaveOut = ({ filePath, lineStart, lineEnd }: Suggestion, why: string): void => {
    remarks.add(`Left out: ${JSON.stringify(filePath)}, lines ${lineStart}-${lineEnd}: ${why}.\n`);
  };

  const byFile = new Map<PatchFile, Suggestion[]>();
  for (const suggestion of suggestions) {
    const file = suggestion.side === "new" && findFile(patch, suggestion.filePath);
    if (suggestion.obstacle) leaveOut(suggestion, suggestion.obstacle);
    else if (!file) leaveOut(suggestion, "they are not in the changed code");
    else if (byFile.get(file)?.push(suggestion) === undefined) byFile.set(file, [suggestion]);
  }

  const diffs = [...byFile].map(([file, edits]) => {
    const content = wholeFiles.get(file.path);
    const whole = content === undefined ? null : withAllContext(file.hunks, content);
    const lines = (whole ?? rowsOf(file.hunks)).filter((row) => isOnSide(row, "new"));
    const hunks = toHunks(trimContext(edit(lines, edits, leaveOut)));
    // Git takes a hunk with no line after its change to be at the end of the file.
    if (!whole && file.change !== "added" && hunks.some(endsInChange)) remarks.add(NO_CONTEXT);
    const names = { oldFileName: `a/${file.path}`, newFileName: `b/${file.path}` };
    const headers = { oldHeader: undefined, newHeader: undefined };
    return hunks.length > 0 ? formatPatch({ ...names, ...headers, hunks, isGit: true }) : "";
  });
  return [...remarks, ...diffs].join("");
}

function edit(
  lines: Row[],
  suggestions: Suggestion[],
  leaveOut: (suggestion: Suggestion, why: string) => void,
): Row[] {
  const textAt = new Map(lines.map((row) => [row.new, row.text]));
  const claims = new Map<number, Suggestion>();
  for (const suggestion of suggestions) {
    const length = Math.min(suggestion.lineEnd - suggestion.lineStart + 1, lines.length + 1);
    const numbers = Array.from({ length }, (_, index) => suggestion.lineStart + index);
    if (length < 1 || !numbers.every((line) => textAt.has(line))) {
      leaveOut(suggestion, "the diff does not show them all");
    } else if (numbers.some((line) => claims.has(line))) {
      leaveOut(suggestion, "an earlier suggestion changes them too");
    } else for (const line of numbers) claims.set(line, suggestion);
  }

  const rows: Row[] = [];
  let shift = 0;
  for (const [line, text] of textAt) {
    const suggestion = claims.get(line);
    rows.push({ mark: suggestion ? "-" : " ", text, old: line, new: line + shift });
    if (suggestion) shift--;
    if (suggestion?.lineEnd !== line) continue;
    for (const added of replacement(suggestion.suggestedCode, text, textAt.get(line - 1))) {
      rows.push({ mark: "+", text: added, old: line + 1, new: line + 1 + shift++ });
    }
  }
  return rows;
}

/** The new lines end as the file's do: with CRLF, or the last of them with nothing. */
function replacement(code: string, lastLine: string, lineAbove = ""): string[] {
  if (code === "") return [];
  const closed = lastLine.endsWith("\n");
  const end = (closed ? lastLine : lineAbove).endsWith("\r\n") ? "\r\n" : "\n";
  const lines = code.replace(/\r?\n$/, "").split(/\r?\n/);
  return lines
    .map((line, index) => (closed || index < lines.length - 1 ? line + end : line))
    .filter(Boolean);
}

function endsInChange({ lines }: Hunk): boolean {
  return /^[+-]/.test(lines.at(-1)!);
}
