import type { Annotation } from "@/lib/model/annotation";
import type { CodeAnnotation } from "@/lib/model/code-annotation";
import type { AuthorIdentity } from "@/lib/model/entry";
import type { Placement } from "@/lib/model/placement";

/** `url` is a path on the Planroom server. An imported image that nobody has supplied has none. */
export interface FeedbackImage {
  name: string;
  url?: string;
}

/** A note or a reply. A bare annotation has `author` and `imagePaths` for `writer` and `images`. */
export interface Message {
  id: string;
  text?: string;
  author?: string;
  writer?: AuthorIdentity;
  imagePaths?: string[];
  images?: FeedbackImage[];
}

/** What a review knows about a note beyond the annotation itself. Feedback needs none of it. */
export interface ThreadDetails extends Message {
  replies?: Message[];
  resolved?: boolean;
  /** It is left over from an earlier round. */
  earlier?: boolean;
  state?: Placement["state"];
  currentText?: string;
  applied?: boolean;
}

export type PlanNote = Annotation &
  ThreadDetails & {
    /** Its place in the source. Without it, the block and the offsets give an estimate. */
    position?: { start: number; firstLine: number; lastLine: number };
  };

/** Its file and lines are those of the version under review, unless `state` says they are gone. */
export type CodeNote = CodeAnnotation & ThreadDetails & { originalText?: string };

/** What the feedback says about the round as a whole. */
export interface Preface {
  verdicts?: { writer: AuthorIdentity; approve: boolean; note: string }[];
  images?: FeedbackImage[];
  /** How many notes and replies by guests are left out. */
  withheld?: number;
}
