import type { AnnotationEntry } from "@/lib/model/entry";
import { type Detail, readExtension } from "./extension";
import { digest, fieldsDigest } from "./keys";
import type { SharePayload } from "./payload";
import { placeNotes } from "./place-notes";
import { fromShareable, fromShareableImages, imagesOf, storable } from "./shareable";
import type { SharedNote, SharedReview, SharedThread } from "./shared-review";

const DIFF_CONTEXTS: AnnotationEntry["diffContext"][] = ["added", "removed", "modified"];

/** Every annotation of a payload, placed in its text. Absent fields may be there as undefined. */
export function readReview(payload: SharePayload): SharedReview {
  const content = storable(payload.p);
  const extension = readExtension(payload.planroom);
  const sameText = extension?.of === digest(content);
  const details = new Map<string, Detail[]>();
  for (const detail of extension?.notes.toReversed() ?? []) {
    if (!details.get(detail.of)?.push(detail)) details.set(detail.of, [detail]);
  }

  const sought = new Set<SharedThread>();
  const threads = fromShareable(payload.a).map((annotation, index) => {
    const detail = extension && details.get(fieldsDigest(annotation))?.pop();
    const { type, originalText } = annotation;
    const source = payload.s?.[index];
    const createdAt = detail?.at ?? annotation.createdA;
    const common = {
      author: annotation.author ?? null,
      images: imagesOf(annotation),
      editedAt: detail?.editedAt,
    };
    const range = sameText && type !== "GLOBAL_COMMENT" ? rangeIn(content, detail) : undefined;
    const note: SharedNote =
      sameText && detail?.code
        ? { kind: "code-annotation", createdAt, ...common, ...detail.code }
        : {
            kind: "annotation",
            type,
            text: annotation.text ?? detail?.text,
            originalText: detail?.originalText ?? originalText,
            createdA: createdAt,
            range: range ?? null,
            ambiguous: range ? detail?.ambiguous : undefined,
            label: annotation.label ?? detail?.label,
            diffContext: DIFF_CONTEXTS.find((context) => context === payload.d?.[index]),
            source: source && typeof source === "string" ? storable(source) : undefined,
            ...common,
          };
    const thread: SharedThread = {
      note,
      currentText: detail?.originalText === undefined ? undefined : originalText,
      replies: detail?.replies?.map((reply) => ({ kind: "reply", ...reply })) ?? [],
      resolved: detail?.resolved,
    };
    if (range === undefined) sought.add(thread);
    return thread;
  });

  placeNotes(content, threads, sought);
  return { content, title: extension?.title, threads, images: fromShareableImages(payload.g) };
}

/** Null where the link says that the passage is gone; undefined where it says nothing usable. */
function rangeIn(content: string, detail?: Detail): AnnotationEntry["range"] | undefined {
  if (!detail?.range) return detail?.range === null ? null : undefined;
  const [start, end] = detail.range;
  return start < end && end <= content.length ? { start, end } : undefined;
}
