import type { CodeNote, PlanNote, Preface } from "@/lib/feedback/note";
import type { ReviewKind } from "@/lib/model/document";
import type { AnnotationEntry, CodeAnnotationEntry, NoteEntry } from "@/lib/model/entry";
import type { LineRange } from "@/lib/model/code-annotation";
import type { Fate, SourceRange } from "@/lib/model/placement";
import type { FileSummary } from "@/lib/patch/summary";
import type { RenderedPlan } from "@/lib/markdown/render";
import type { Draft } from "../threads/draft";
import { codeRules } from "./code";
import { planRules } from "./plan";

export interface Description {
  title: string | null;
  files?: FileSummary[];
  /** A plan has to be rendered to be described, so the result is kept for its first reader. */
  rendered?: RenderedPlan;
}

type Stamped = "id" | "author" | "version" | "createdA" | "createdAt";

/** A note that has its place and its quote, and is not yet anyone's. */
export type PlacedDraft = Omit<AnnotationEntry, Stamped> | Omit<CodeAnnotationEntry, Stamped>;

export interface Carried {
  note: NoteEntry;
  range: SourceRange | LineRange;
}

/** All that differs between a plan and a diff. The work runs off the main thread. */
export interface KindRules {
  noun: string;
  maxBytes: number;
  /** Refuses a text that is not of this kind. */
  describe(content: string): Promise<Description>;
  place(content: string, drafts: Draft[]): Promise<PlacedDraft[]>;
  carry(before: string, after: string, notes: Carried[]): Promise<Fate[]>;
  feedback(content: string, notes: (PlanNote | CodeNote)[], preface: Preface): Promise<string>;
}

export const KINDS: Record<ReviewKind, KindRules> = { plan: planRules, code: codeRules };
