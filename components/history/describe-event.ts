import {
  BellPlus,
  Check,
  CircleCheck,
  Crosshair,
  Eraser,
  FilePlus,
  Image,
  type LucideIcon,
  MessageSquare,
  Pencil,
  Reply,
  RotateCcw,
  Send,
  Trash2,
  Undo2,
  UserMinus,
} from "lucide-react";
import { plural } from "@/lib/model/plural";
import type { TimelineEvent } from "@/lib/reviews/record/timeline";
import type { ReviewView } from "../review/links";

type Detail = TimelineEvent["detail"];

const NOTES: Record<NonNullable<Detail["type"]>, string> = {
  COMMENT: "a comment",
  GLOBAL_COMMENT: "a general comment",
  DELETION: "a deletion",
  INSERTION: "an insertion",
  REPLACEMENT: "a replacement",
  comment: "a comment",
  suggestion: "a suggestion",
  concern: "a concern",
};

function versionAdded({ version, acceptedEdits }: Detail): string {
  if (version === 1) return "created the review";
  const from = acceptedEdits ? ` from ${plural(acceptedEdits, "accepted edit")}` : "";
  return `added version ${version}${from}`;
}

/** An icon, and the words that follow the actor's name. */
export function describeEvent({ type, detail, author }: TimelineEvent): [LucideIcon, string] {
  const version = `version ${detail.version}`;
  const by = author ? ` by ${author.name ?? "someone unnamed"}` : "";
  const note = `${detail.type ? NOTES[detail.type] : "a note"}${by}`;
  switch (type) {
    case "version.added":
      return [FilePlus, versionAdded(detail)];
    case "version.erased":
      return [Eraser, `erased ${version}`];
    case "review.requested": {
      const names = detail.reviewers?.map(({ name }) => name) ?? [];
      return [BellPlus, `asked ${new Intl.ListFormat("en-GB").format(names)} to review`];
    }
    case "review.withdrawn":
      return [UserMinus, `withdrew the request to ${detail.reviewer?.name}`];
    case "verdict.given":
      return detail.verdict === "approve"
        ? [CircleCheck, `approved ${version}`]
        : [Undo2, `requested changes to ${version}`];
    case "round.decided":
      return [Send, `closed round ${detail.round}: ${detail.outcome?.replace("-", " ")}`];
    case "round.reopened":
      return [RotateCcw, `${detail.resubmitted ? "resubmitted" : "reopened"} ${version}`];
    case "note.added": {
      const isEdit = ["DELETION", "INSERTION", "REPLACEMENT"].includes(detail.type ?? "");
      return [MessageSquare, `${author ? "imported" : isEdit ? "suggested" : "added"} ${note}`];
    }
    case "note.edited":
      return [Pencil, `edited ${note}`];
    case "note.deleted":
      return [Trash2, `deleted ${note}`];
    case "reply.added":
      return [Reply, author ? `imported a reply${by}` : "replied"];
    case "reply.edited":
      return [Pencil, `edited a reply${by}`];
    case "reply.deleted":
      return [Trash2, `deleted a reply${by}`];
    case "image.added":
      return [Image, author ? "imported an image" : "added an image"];
    case "image.edited":
      return [Pencil, "changed an image"];
    case "image.deleted":
      return [Trash2, "removed an image"];
    case "thread.resolved":
      return [Check, "resolved a thread"];
    case "thread.reopened":
      return [RotateCcw, "reopened a thread"];
    case "thread.accepted":
      return [Check, "accepted a suggested edit"];
    case "thread.placed":
      return [Crosshair, "placed a note"];
    case "entry.erased":
      return [Eraser, "erased a note or an image"];
  }
}

/** Where in the review the event can be seen. */
export function placeOf({ type, detail }: TimelineEvent): ReviewView | undefined {
  if (detail.erased || /deleted|erased/.test(type)) return undefined;
  if (detail.thread) return { thread: detail.thread };
  if (type !== "version.added" || !detail.version) return undefined;
  const { version } = detail;
  return { v: version, since: version > 1 ? version - 1 : undefined };
}
