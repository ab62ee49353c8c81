/** What a tuple says of a note, for a reader that knows all five tuples and for one that does not. */
import { fenced, paragraphs } from "@/lib/feedback/message";
import { imageFields, type ShareableFields } from "./shareable";
import type { SharedNote, SharedThread, ShareTarget } from "./shared-review";

const CHANGES = {
  DELETION: "Delete this:",
  REPLACEMENT: "Replace with:",
  INSERTION: "Insert after this:",
};

export function spellOut(
  { note, currentText }: SharedThread,
  target: ShareTarget,
): ShareableFields {
  // Spread last: V8 is many times slower to add fields to an object that began as a spread.
  const byline = { author: note.author ?? undefined, ...imageFields(note.images) };
  if (note.kind === "code-annotation") {
    return { type: "GLOBAL_COMMENT", originalText: "", text: describeCodeNote(note), ...byline };
  }
  const { type, text, label } = note;
  const fields = { type, text, label, originalText: currentText ?? note.originalText, ...byline };
  if (target === "planroom" || type === "COMMENT" || type === "GLOBAL_COMMENT") return fields;
  if (type === "DELETION" && !text) return fields;
  // Plannotator would lose the text of these.
  return { ...fields, type: "COMMENT", text: `${CHANGES[type]} ${text || "(nothing)"}` };
}

/** No tuple has a place for a file or a line. */
export function describeCodeNote(note: SharedNote & { kind: "code-annotation" }): string {
  const { type, filePath, scope, lineStart, lineEnd, side, text, suggestedCode } = note;
  const lines = lineStart === lineEnd ? `line ${lineStart}` : `lines ${lineStart}-${lineEnd}`;
  const place = scope === "file" ? filePath : `${filePath}, ${lines} (${side})`;
  return paragraphs(
    `A ${type} on ${place}:`,
    text,
    suggestedCode !== undefined && fenced(suggestedCode),
  );
}
