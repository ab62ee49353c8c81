import { api } from "@/lib/api/client";
import type { AnnotationType } from "@/lib/model/annotation";
import type { SourceRange } from "@/lib/model/placement";
import type { ReviewSession } from "../review/session";
import { afterSaving } from "../threads/thread-actions";
import { toastError } from "../ui/toast";
import type { Surface } from "./surface";

export type PassageType = Exclude<AnnotationType, "GLOBAL_COMMENT">;

export const PASSAGE_KEYS: [PassageType, string][] = [
  ["COMMENT", "c"],
  ["DELETION", "d"],
  ["REPLACEMENT", "r"],
  ["INSERTION", "i"],
];

/** What can be done to a passage of the plan. */
export interface Annotator {
  note(type: PassageType, range: SourceRange): void;
  label(text: string, range: SourceRange): void;
  /** Give the passage to the thread that is being placed. */
  place(range: SourceRange): void;
}

export function createAnnotator(session: ReviewSession, { map }: Surface): Annotator {
  const { id, version, writer, placingId } = session;

  function take(range: SourceRange): {
    kind: "annotation";
    range: SourceRange;
    originalText: string;
  } {
    // Collapsed and not cleared, so that the keyboard's caret stays where it was.
    if (getSelection()?.rangeCount) getSelection()?.collapseToEnd();
    return {
      kind: "annotation",
      range: { start: range.start, end: range.end },
      originalText: map.quote(range),
    };
  }

  return {
    note(type, range) {
      if (type === "DELETION") writer.addNote({ ...take(range), type });
      else writer.draftNote({ ...take(range), type });
    },
    label: (text, range) => writer.addNote({ ...take(range), type: "COMMENT", text, label: true }),
    place(range) {
      const threadId = placingId.get()!;
      placingId.set(null);
      const picked = { id, threadId, version, ...take(range).range };
      afterSaving(session)
        .then(() => api("POST /reviews/:id/annotations/:threadId/placement", picked))
        .catch(toastError);
    },
  };
}
