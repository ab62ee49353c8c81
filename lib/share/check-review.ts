import type { z } from "zod";
import { AnnotationEntry, CodeAnnotationEntry, ImageRef, ReplyEntry } from "@/lib/model/entry";
import { storableText } from "@/lib/model/fields";
import { LIMITS } from "@/lib/model/limits";
import { plural } from "@/lib/model/plural";
import { Problem } from "@/lib/model/problem";
import type { SharedReview } from "./shared-review";

const Name = storableText(1024).nullish();
const Plan = AnnotationEntry.omit({ id: true, version: true }).extend({ author: Name });
const Code = CodeAnnotationEntry.omit({ id: true, version: true }).extend({ author: Name });
const Reply = ReplyEntry.omit({ id: true, thread: true }).extend({ author: Name });

function check(schema: z.ZodType, value: unknown, what: string): void {
  const issue = schema.safeParse(value).error?.issues[0];
  if (!issue) return;
  const field = issue.path.length > 0 ? `"${issue.path.join(".")}" ` : "";
  const code = issue.code === "too_big" || /limit/.test(issue.message) ? "too-large" : "invalid";
  throw new Problem(
    code,
    `Nothing was imported. In ${what} of this link, ${field}${issue.message}.`,
  );
}

/** Refuses what a room would, before anything is stored, and says which note is at fault. */
export function checkReview({ threads, images }: SharedReview): void {
  const replies = threads.reduce((sum, thread) => sum + thread.replies.length, 0);
  const entries = threads.length + replies + images.length;
  if (entries > LIMITS.entriesPerReview) {
    throw new Problem(
      "too-large",
      `This share link holds ${plural(entries, "note, reply or image", "notes, replies and images")}. The limit is ${plural(LIMITS.entriesPerReview, "entry", "entries")} a review.`,
    );
  }
  threads.forEach(({ note, replies, resolved }, index) => {
    const what = `annotation ${index + 1}`;
    check(note.kind === "annotation" ? Plan : Code, note, what);
    for (const reply of replies) check(Reply, reply, `a reply to ${what}`);
    check(Name, resolved?.by, what);
  });
  images.forEach((image, index) => check(ImageRef, image, `image ${index + 1}`));
}
