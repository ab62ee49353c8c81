import { z } from "zod";
import { CommentText, Id, PathText, Timestamp } from "./fields";

export const CodeAnnotationType = z.enum(["comment", "suggestion", "concern"]);
export type CodeAnnotationType = z.infer<typeof CodeAnnotationType>;

/** Lines of one side of one file, from 1, both ends included. */
export const LineRange = z.object({
  filePath: PathText,
  side: z.enum(["old", "new"]),
  lineStart: z.int32().min(1),
  lineEnd: z.int32().min(1),
});
export type LineRange = z.infer<typeof LineRange>;

export const CodeAnnotation = LineRange.extend({
  id: Id,
  type: CodeAnnotationType,
  /** `file` marks a note on the file as a whole; its lines then mean nothing. */
  scope: z.literal("file").optional(),
  text: CommentText.optional(),
  suggestedCode: CommentText.optional(),
  createdAt: Timestamp,
  author: z.string().optional(),
});
export type CodeAnnotation = z.infer<typeof CodeAnnotation>;

/** A selection in the diff view, where `deletions` is the old side and `additions` the new. */
export interface SelectedLineRange {
  start: number;
  end: number;
  side: "deletions" | "additions";
  endSide?: "deletions" | "additions";
}

export interface DiffAnnotationMetadata extends Pick<
  CodeAnnotation,
  "type" | "text" | "suggestedCode" | "author"
> {
  annotationId: string;
}
