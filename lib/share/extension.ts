/** The payload's key `planroom`, which other readers ignore. It is as untrusted as the rest. */
import { z } from "zod";
import { CodeAnnotation } from "@/lib/model/code-annotation";
import { Timestamp } from "@/lib/model/fields";
import { LIMITS } from "@/lib/model/limits";
import { storable } from "./shareable";

// Lengths are checked later, on the entries, where a refusal can name the note.
const Text = z.string().transform(storable);
const Name = Text.nullable();

/** The length is checked first, so that a huge list is not answered with an issue for each item. */
function listOf<Item extends z.ZodType>(item: Item, limit: number): z.ZodType<z.output<Item>[]> {
  return z
    .array(z.unknown())
    .max(limit)
    .pipe(z.array(item as z.ZodType<z.output<Item>>));
}

const Reply = z.object({
  author: Name,
  text: Text,
  createdAt: Timestamp,
  editedAt: Timestamp.optional(),
  images: listOf(z.object({ path: Text, name: Text.optional() }), LIMITS.imagesPerEntry).optional(),
});

/** What one tuple leaves out. */
const Detail = z.object({
  /** The digest of that tuple, which holds even if another program adds or removes tuples. */
  of: z.string(),
  at: Timestamp,
  editedAt: Timestamp.optional(),
  /** Offsets into `p`. Null where the passage is gone, and so must not be looked for. */
  range: z.tuple([z.int32().min(0), z.int32().min(0)]).nullish(),
  ambiguous: z.literal(true).optional(),
  label: z.literal(true).optional(),
  /** The quote as it was, where the tuple has the passage as it is now. */
  originalText: Text.optional(),
  /** A deletion's. */
  text: Text.optional(),
  code: CodeAnnotation.omit({ id: true, author: true, createdAt: true })
    .extend({ originalText: Text })
    .optional(),
  replies: listOf(Reply, LIMITS.entriesPerReview).optional(),
  resolved: z.object({ by: Name, at: Timestamp }).optional(),
});
export type Detail = z.infer<typeof Detail>;

export interface Extension {
  /** The digest of the `p` that ranges and lines are in. */
  of: string;
  title?: string;
  notes: Detail[];
}

const Outline = z.object({
  of: z.string(),
  title: Text.optional(),
  notes: listOf(z.unknown(), LIMITS.entriesPerReview),
});

/** Anything that Planroom would not have written is ignored, like any unknown key. */
export function readExtension(value: unknown): Extension | undefined {
  const outline = Outline.safeParse(value).data;
  if (!outline) return undefined;
  const notes: Detail[] = [];
  for (const note of outline.notes) {
    const detail = Detail.safeParse(note).data;
    if (!detail) return undefined;
    notes.push(detail);
  }
  return { ...outline, notes };
}
