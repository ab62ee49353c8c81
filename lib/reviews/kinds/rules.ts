import type { CodeNote, PlanNote, Preface } from "@/lib/feedback/note";
import type { ReviewKind } from "@/lib/model/document";
import type { AnnotationEntry, CodeAnnotationEntry, NoteEntry } from "@/lib/model/entry";
import type { LineRange } from "@/lib/model/code-annotation";
import type { Fate, SourceRange } from "@/lib/model/placement";
import type { SharedText } from "@/lib/runtime/shared-text";
import type { Draft } from "../threads/draft";
import { codeRules } from "./code";
import { planRules } from "./plan";

type Stamped = "id" | "author" | "version" | "createdA" | "createdAt";

/** A note that has its place and its quote, and is not yet anyone's. */
export type PlacedDraft = Omit<AnnotationEntry, Stamped> | Omit<CodeAnnotationEntry, Stamped>;

export interface Carried {
  note: NoteEntry;
  range: SourceRange | LineRange;
}

/** What differs between notes on a plan and on a diff. The work runs off the main thread. */
export interface KindRules {
  place(content: SharedText, drafts: Draft[]): Promise<PlacedDraft[]>;
  carry(before: SharedText, after: SharedText, notes: Carried[]): Promise<Fate[]>;
  feedback(content: SharedText, notes: (PlanNote | CodeNote)[], preface: Preface): Promise<string>;
}

export const KINDS: Record<ReviewKind, KindRules> = { plan: planRules, code: codeRules };
