import { z } from "zod";
import { plural } from "@/lib/model/plural";
import { foldOf } from "./folding";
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

/** The commit's subject, or else the written file that changes most. */
export function titleOf({ subject, files }: Patch): string {
  if (subject) return subject;
  if (files.length === 0) return "No changes";
  const sizes = files.map((file) => {
    const { added, deleted } = summarizeFile(file);
    return { path: file.path, size: foldOf(file) ? 0 : added + deleted };
  });
  const { path } = sizes.reduce((most, file) => (file.size > most.size ? file : most));
  const rest = files.length > 1 ? ` and ${plural(files.length - 1, "other file")}` : "";
  return `Changes to ${path}${rest}`;
}
