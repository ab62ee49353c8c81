import type { AnnotationType } from "@/lib/model/annotation";
import type { SourceRange } from "@/lib/model/placement";
import type { Alignment } from "./carry";

export interface RequestedEdit {
  type: AnnotationType;
  text?: string;
  range: SourceRange;
}

/** Whether the later text has made the edit that a note on the earlier one asked for. */
export function isApplied(alignment: Alignment, { type, text = "", range }: RequestedEdit): boolean {
  if (type === "DELETION") return alignment.carry(range).state === "removed";
  if (type !== "REPLACEMENT" && type !== "INSERTION") return false;
  return alignment.after.split(text).length > alignment.before.split(text).length;
}
