import { z } from "zod";
import { CommentText, Id, PathText, QuoteText, Timestamp } from "./fields";

export const AnnotationType = z.enum([
  "DELETION",
  "INSERTION",
  "REPLACEMENT",
  "COMMENT",
  "GLOBAL_COMMENT",
]);
export type AnnotationType = z.infer<typeof AnnotationType>;

/** A DOM position, as Plannotator records it. Accepted and never needed. */
const DomPosition = z.object({
  parentTagName: z.string(),
  parentIndex: z.number(),
  textOffset: z.number(),
});

export const Annotation = z.object({
  id: Id,
  type: AnnotationType,
  /** The comment, or the new text. */
  text: CommentText.optional(),
  /** The visible text that was selected; empty for a global comment. */
  originalText: QuoteText,
  /** Spelt as Plannotator spells it. */
  createdA: Timestamp,
  author: z.string().optional(),
  imagePaths: z.array(PathText).optional(),
  /** With the two offsets within that block: derived on output, never stored. */
  blockId: z.string(),
  startOffset: z.int(),
  endOffset: z.int(),
  startMeta: DomPosition.optional(),
  endMeta: DomPosition.optional(),
});
export type Annotation = z.infer<typeof Annotation>;

/** What selecting text does: offer a choice, start a comment, or delete it. */
export type EditorMode = "selection" | "comment" | "redline";
