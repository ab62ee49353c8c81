import type { CodeAnnotationEntry } from "@/lib/model/entry";
import type { CodePlacement, Fate } from "@/lib/model/placement";
import { findFile, rowsIn, textOf } from "./lines";
import type { Patch } from "./types";

type Note = Pick<CodeAnnotationEntry, "scope" | "side" | "suggestedCode" | "originalText">;

/** What became of a note's lines in `patch`, where `placement` says they now are. */
export function fateOf(note: Note, placement: CodePlacement, patch: Patch): Fate {
  const wanted = note.side === "new" && !note.scope ? note.suggestedCode : undefined;
  if (!("filePath" in placement)) {
    return wanted === "" && placement.state === "removed"
      ? { placement, applied: true }
      : { placement };
  }

  const file = findFile(patch, placement.filePath)!;
  const fate: Fate = { placement };
  if (placement.state === "edited") fate.currentText = textOf(rowsIn(file, placement));
  if (wanted) {
    // The suggestion may have put lines of its own above and below those that were found.
    const slack = wanted.split("\n").length - 1;
    const around = { lineStart: placement.lineStart - slack, lineEnd: placement.lineEnd + slack };
    const holds = (text: string): boolean => asLines(text).includes(asLines(wanted));
    const isTrim = holds(note.originalText);
    const now = textOf(rowsIn(file, { ...placement, ...around }));
    if (isTrim ? asLines(fate.currentText ?? "") === asLines(wanted) : holds(now))
      fate.applied = true;
  }
  return fate;
}

/** Fenced by line ends, so that only whole lines match. */
function asLines(text: string): string {
  return `\n${text.replaceAll("\r\n", "\n").replace(/\n$/, "")}\n`;
}
