import type { Detail, Extension } from "./extension";
import { digest, fieldsDigest } from "./keys";
import type { SharePayload } from "./payload";
import { type ShareableFields, toShareable, toShareableImage } from "./shareable";
import type { SharedReview, SharedThread, ShareTarget } from "./shared-review";
import { spellOut } from "./spell-out";

export function writeReview(review: SharedReview, target: ShareTarget): SharePayload {
  const { content, title, threads, images } = review;
  const fields = threads.map((thread) => spellOut(thread, target));
  const beside = (key: "diffContext" | "source"): (string | null)[] | undefined => {
    const values = threads.map(({ note }) => (note.kind === "annotation" && note[key]) || null);
    return values.some(Boolean) ? values : undefined;
  };
  const payload: SharePayload = {
    p: content,
    a: toShareable(fields),
    g: images.length > 0 ? images.map(toShareableImage) : undefined,
    d: beside("diffContext"),
    s: beside("source"),
  };
  if (target === "plannotator") return payload;
  const notes = threads.map((thread, index) => detailOf(thread, fields[index]!));
  return { ...payload, planroom: { of: digest(content), title, notes } satisfies Extension };
}

function detailOf(thread: SharedThread, fields: ShareableFields): Detail {
  const { note, currentText, replies, resolved } = thread;
  const common = {
    of: fieldsDigest(fields),
    editedAt: note.editedAt,
    replies: replies.length > 0 ? replies.map(({ kind, ...reply }) => reply) : undefined,
    resolved,
  };
  if (note.kind === "code-annotation") {
    const { kind, author, createdAt, editedAt, images, ...code } = note;
    return { at: createdAt, code, ...common };
  }
  return {
    at: note.createdA,
    range: note.range && [note.range.start, note.range.end],
    ambiguous: note.ambiguous,
    label: note.type === "COMMENT" ? undefined : note.label,
    originalText: currentText === undefined ? undefined : note.originalText,
    text: note.type === "DELETION" ? note.text : undefined,
    ...common,
  };
}
