import {
  Code,
  Globe,
  type LucideIcon,
  MessageSquare,
  Replace,
  Strikethrough,
  TextCursorInput,
  TriangleAlert,
} from "lucide-react";
import type { NoteEntry } from "@/lib/model/entry";

interface NoteType {
  label: string;
  icon: LucideIcon;
  /** What the composer asks for. */
  prompt: string;
}

export const NOTE_TYPES: Record<NoteEntry["type"], NoteType> = {
  COMMENT: { label: "Comment", icon: MessageSquare, prompt: "Add a comment" },
  DELETION: { label: "Delete", icon: Strikethrough, prompt: "Say why" },
  REPLACEMENT: { label: "Replace", icon: Replace, prompt: "Replace it with" },
  INSERTION: { label: "Insert", icon: TextCursorInput, prompt: "Insert after it" },
  GLOBAL_COMMENT: { label: "General comment", icon: Globe, prompt: "Comment on the whole review" },
  comment: { label: "Comment", icon: MessageSquare, prompt: "Add a comment" },
  suggestion: { label: "Suggestion", icon: Code, prompt: "Say why" },
  concern: { label: "Concern", icon: TriangleAlert, prompt: "Describe the concern" },
};
