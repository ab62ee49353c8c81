/** A note as the API takes it, before it has an id, an author or a place. */
import { z } from "zod";
import { Annotation } from "@/lib/model/annotation";
import { CodeAnnotation, LineRange } from "@/lib/model/code-annotation";
import { AnnotationEntry } from "@/lib/model/entry";
import { PathText, QuoteText, VersionNumber } from "@/lib/model/fields";
import { LIMITS } from "@/lib/model/limits";
import { SourceRange } from "@/lib/model/placement";
import { Problem } from "@/lib/model/problem";
import type { PlacedDraft } from "../kinds/rules";

export const MessageExtras = AnnotationEntry.pick({ images: true, mentions: true }).shape;

interface Written {
  /** Absent for a reply. */
  type?: string;
  text?: string;
  suggestedCode?: string;
  images?: unknown[];
}

/** Refuses a note or a reply that says nothing. */
export function requireText({ type, text, suggestedCode, images }: Written): void {
  if (type === "DELETION" || type === "concern") return;
  if (type === "suggestion") {
    if (suggestedCode === undefined)
      throw new Problem("invalid", "A suggestion needs `suggestedCode`.");
  } else if (type === "REPLACEMENT" || type === "INSERTION") {
    if (!text) throw new Problem("invalid", "A replacement or an insertion needs the new `text`.");
  } else if (!text?.trim() && !images?.length) {
    throw new Problem("invalid", "A comment needs `text` or an image.");
  }
}

const NoteExtras = {
  ...MessageExtras,
  imagePaths: z
    .array(PathText)
    .max(LIMITS.imagesPerEntry)
    .optional()
    .describe(
      "In place of `images`: addresses of this review's uploads, or paths to supply later.",
    ),
};

const PlanDraft = Annotation.pick({ type: true, text: true }).extend({
  ...NoteExtras,
  anchor: SourceRange.extend({ version: VersionNumber.optional() })
    .nullish()
    .describe("UTF-16 offsets into the Markdown source."),
  originalText: QuoteText.optional().describe("The passage to look for when there is no anchor."),
  label: AnnotationEntry.shape.label,
});
export type PlanDraft = z.infer<typeof PlanDraft>;

const CodeDraft = CodeAnnotation.omit({ id: true, createdAt: true, author: true })
  .partial({ lineStart: true, lineEnd: true })
  .extend({ ...NoteExtras, side: LineRange.shape.side.default("new") })
  .refine((draft) => draft.scope ?? draft.lineStart, {
    path: ["lineStart"],
    message: 'is required, unless scope is "file"',
  })
  .refine(({ lineStart = 1, lineEnd = lineStart }) => lineStart <= lineEnd, {
    path: ["lineEnd"],
    message: "must not be before lineStart",
  })
  .transform(({ lineStart = 1, lineEnd = lineStart, ...draft }) => ({
    ...draft,
    lineStart,
    lineEnd,
  }));
export type CodeDraft = z.infer<typeof CodeDraft>;

export const Draft = z.discriminatedUnion("type", [PlanDraft, CodeDraft]);
export type Draft = z.infer<typeof Draft>;

export function isCodeDraft(draft: Draft): draft is CodeDraft {
  return "filePath" in draft;
}

export function toGlobalComment({ anchor, ...draft }: PlanDraft): PlacedDraft {
  return { ...draft, kind: "annotation", range: null, originalText: "" };
}
