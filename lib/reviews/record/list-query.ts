import { z } from "zod";
import { storableText } from "@/lib/model/fields";
import { ReviewStatus } from "../review-state";

const Text = storableText(4096);

export const ListView = z.enum(["all", "mine", "waiting", "archived", "bin"]);
export type ListView = z.infer<typeof ListView>;

export const ListQuery = z.object({
  q: Text.optional().describe(
    "Words, or parts of words, that must all occur in the title, a version or a comment.",
  ),
  view: ListView.optional().describe(
    "`all` if absent. `all` and `mine` take in archived reviews only in a search.",
  ),
  status: ReviewStatus.optional(),
  project: Text.optional(),
  tag: Text.optional(),
  cursor: z
    .string()
    .regex(/^(\d{1,14}_[\w.-]+)?$/, "must be the `nextCursor` of an earlier reply")
    .optional(),
  limit: z.coerce.number<number | string>().int().min(1).max(100).optional(),
  files: z
    .union([z.boolean(), z.stringbool()])
    .optional()
    .describe("False leaves out the `files` of code reviews."),
});
export type ListQuery = z.infer<typeof ListQuery>;
