import { z } from "zod";
import { LineRange } from "./code-annotation";
import { VersionNumber } from "./fields";

/** UTF-16 offsets into a version's source: the first visible character, and just after the last. */
export const SourceRange = z.object({ start: z.int32().min(0), end: z.int32().min(0) });
export type SourceRange = z.infer<typeof SourceRange>;

/** Where an annotation was made. It never changes. */
export const Anchor = z.union([
  SourceRange.extend({ version: VersionNumber }),
  LineRange.extend({ version: VersionNumber }),
]);
export type Anchor = z.infer<typeof Anchor>;

const Found = z.object({
  /** The first two in the version that the note was made on, the rest in a later one. */
  state: z.enum(["exact", "ambiguous", "kept", "moved", "edited"]),
});
const Lost = z.object({ state: z.enum(["removed", "unplaced"]) });

export const PlanPlacement = z.union([Found.extend(SourceRange.shape), Lost]);
export type PlanPlacement = z.infer<typeof PlanPlacement>;

export const CodePlacement = z.union([Found.extend(LineRange.shape), Lost]);
export type CodePlacement = z.infer<typeof CodePlacement>;

/** Where an anchor falls in some version. It is derived. */
export const Placement = z.union([PlanPlacement, CodePlacement]);
export type Placement = z.infer<typeof Placement>;

/** What became of a thread's passage in the version being read. */
export const Fate = z.object({
  /** Null for a global comment. */
  placement: Placement.nullable(),
  /** The passage as it now reads, when it was edited. */
  currentText: z.string().optional(),
  /** The requested edit has been made. */
  applied: z.boolean().optional(),
});
export type Fate = z.infer<typeof Fate>;
