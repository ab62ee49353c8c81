import { z } from "zod";

export interface Block {
  /** `block-0`, `block-1`, … */
  id: string;
  type: "paragraph" | "heading" | "blockquote" | "list-item" | "code" | "hr" | "table";
  content: string;
  /** 1 to 6 for a heading; the depth, from 0, for a list item. */
  level?: number;
  language?: string;
  checked?: boolean;
  /** From 1. */
  order: number;
  /** From 1, in the original source. */
  startLine: number;
}

export type Frontmatter = Record<string, string | string[]>;

export const DiffResult = z.object({
  original: z.string(),
  modified: z.string(),
  /** A unified diff. */
  diffText: z.string(),
});
export type DiffResult = z.infer<typeof DiffResult>;

export const ReviewKind = z.enum(["plan", "code"]);
export type ReviewKind = z.infer<typeof ReviewKind>;
