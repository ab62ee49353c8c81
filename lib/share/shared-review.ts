/** A review as it travels in a link: one text, and people known only by name. */
import type { AnnotationEntry, CodeAnnotationEntry, ImageRef, ReplyEntry } from "@/lib/model/entry";

/** An entry without what only makes sense in its own review. */
type Portable<Entry> = Omit<
  Entry,
  "id" | "author" | "version" | "thread" | "mentions" | "importKey"
> & { author: string | null };

/** A note's range or lines are in `SharedReview.content`. */
export type SharedNote = Portable<AnnotationEntry> | Portable<CodeAnnotationEntry>;
export type SharedReply = Portable<ReplyEntry>;

export interface SharedThread {
  note: SharedNote;
  /** The passage as it reads in `content`, if it was edited after the note was made. */
  currentText?: string;
  replies: SharedReply[];
  resolved?: { by: string | null; at: number };
}

export interface SharedReview {
  content: string;
  title?: string;
  /** Oldest first. */
  threads: SharedThread[];
  images: ImageRef[];
}

export const SHARE_TARGETS = ["planroom", "plannotator"] as const;
export type ShareTarget = (typeof SHARE_TARGETS)[number];
