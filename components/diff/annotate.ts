import type { SelectedLineRange } from "@/lib/model/code-annotation";
import { byteLength, LIMITS } from "@/lib/model/limits";
import type { Row } from "@/lib/patch/rows";
import { resolveSelection } from "@/lib/patch/selection";
import type { DiffFile } from "@/lib/reviews/code/diff-file";
import type { ReviewSession } from "../review/session";
import { toast } from "../ui/toast";

const COMMENT = { kind: "code-annotation", type: "comment" } as const;

/** A comparison also shows files that are no longer in the diff. */
export function takesNotes(file: DiffFile): boolean {
  return file.remark !== "dropped";
}

/** In a comparison the old side is the earlier version's code, which no note can name. */
export function showsOldSide({ since }: ReviewSession, file: DiffFile): boolean {
  return since === undefined || file.remark === "rebased";
}

export function commentOnFile(session: ReviewSession, file: DiffFile): void {
  const whole = { scope: "file", side: "new", lineStart: 1, lineEnd: 1, originalText: "" } as const;
  session.writer.draftNote({ ...COMMENT, ...whole, filePath: file.path });
  session.reveal(session.activeId.get()!);
}

export function commentOnLines(
  session: ReviewSession,
  file: DiffFile,
  rows: Row[],
  range: SelectedLineRange,
): void {
  const selected = resolveSelection(rows, range);
  if (!selected || !session.state.get().can.includes("comment")) return;
  const { text, ...lines } = selected;
  if (!takesNotes(file) || (lines.side === "old" && !showsOldSide(session, file))) {
    toast("In a comparison, notes go on this version's new lines.");
  } else if (byteLength(text) > LIMITS.planBytes) {
    toast("That is too much for one note. Select less, or comment on the file.");
  } else {
    session.writer.draftNote({ ...COMMENT, ...lines, filePath: file.path, originalText: text });
  }
}
