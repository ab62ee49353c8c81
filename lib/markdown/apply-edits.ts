import type { SourceRange } from "@/lib/model/placement";

export interface Edit {
  id: string;
  type: "DELETION" | "INSERTION" | "REPLACEMENT";
  /** An insertion goes after its range. */
  range: SourceRange;
  text?: string;
}

export type EditResult = { content: string } | { conflicts: [string, string][] };

export function applyEdits(source: string, edits: readonly Edit[]): EditResult {
  const cuts = edits
    .map((edit) => ({
      ...edit,
      ...edit.range,
      start: edit.range[edit.type === "INSERTION" ? "end" : "start"],
    }))
    .sort((a, b) => a.start - b.start);
  let content = "";
  for (const [index, cut] of cuts.entries()) {
    const previous = cuts[index - 1];
    if (previous && previous.end > cut.start) return { conflicts: [[previous.id, cut.id]] };
    content +=
      source.slice(previous?.end ?? 0, cut.start) + (cut.type === "DELETION" ? "" : cut.text);
  }
  return { content: content + source.slice(cuts.at(-1)?.end ?? 0) };
}
