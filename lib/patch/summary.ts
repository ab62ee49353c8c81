import { z } from "zod";
import { plural } from "@/lib/model/plural";
import type { Patch, PatchFile } from "./types";

export const FileSummary = z.object({
  path: z.string(),
  oldPath: z.string().optional(),
  binary: z.boolean().optional(),
  added: z.int(),
  deleted: z.int(),
});
export type FileSummary = z.infer<typeof FileSummary>;

export function summarizeFile({ path, oldPath, binary, hunks }: PatchFile): FileSummary {
  let added = 0;
  let deleted = 0;
  for (const { lines } of hunks) {
    for (const line of lines) {
      if (line[0] === "+") added++;
      else if (line[0] === "-") deleted++;
    }
  }
  return { path, ...(oldPath && { oldPath }), ...(binary && { binary }), added, deleted };
}

export function summarize(patch: Patch): FileSummary[] {
  return patch.files.map(summarizeFile);
}

export function titleOf({ subject, files: [first, ...others] }: Patch): string {
  if (subject) return subject;
  if (!first) return "No changes";
  const rest = others.length > 0 ? ` and ${plural(others.length, "other file")}` : "";
  return `Changes to ${first.path}${rest}`;
}
