import type { Actor } from "@/lib/access/actor";
import type { Review } from "@/lib/db/rows";
import type { Fate } from "@/lib/model/placement";
import { Problem } from "@/lib/model/problem";
import { type Discussion, startingAnchor, type Thread, toDiscussion } from "@/lib/model/thread";
import { getReview } from "../get-review";
import { readEntriesFor } from "../guest-text";
import { placeThreads } from "../placed-threads";
import { chooseVersion } from "../version-text";
import { type AnnotationReply, presentThreads } from "./present-annotation";

interface InVersion {
  id: string;
  version?: number;
}

export async function readDiscussion(actor: Actor, reviewId: string): Promise<Discussion> {
  return toDiscussion(await readEntriesFor(actor, reviewId));
}

export async function listAnnotations(actor: Actor, input: InVersion): Promise<AnnotationReply[]> {
  const review = await getReview(actor, input);
  const version = chooseVersion(review, input.version);
  const discussion = await readDiscussion(actor, review.id);
  return presentThreads(review, discussion, discussion.threads, version);
}

/** The fates that a page cannot work out for itself: those of threads from earlier versions. */
export async function readFates(actor: Actor, input: InVersion): Promise<Record<string, Fate>> {
  const review = await getReview(actor, input);
  const version = chooseVersion(review, input.version);
  const { threads } = await readDiscussion(actor, review.id);
  const earlier = threads.filter(
    (thread) => (startingAnchor(thread, version) ?? thread.note).version < version,
  );
  const placed = await placeThreads(review, earlier, version);
  return Object.fromEntries(
    placed.map(({ id, placement, currentText, applied }) => [
      id,
      { placement, currentText, applied },
    ]),
  );
}

/** The thread that holds a note or a reply, as a command's answer. */
export async function readAnnotation(
  actor: Actor,
  review: Review,
  entryId: string,
): Promise<AnnotationReply> {
  const discussion = await readDiscussion(actor, review.id);
  const [annotation] = await presentThreads(review, discussion, [threadWith(discussion, entryId)]);
  return annotation!;
}

export function threadWith({ threads }: Discussion, entryId: string): Thread {
  const found = threads.find(
    ({ id, replies }) => id === entryId || replies.some((reply) => reply.id === entryId),
  );
  if (!found) throw noSuchNote(entryId);
  return found;
}

export function noSuchNote(id: string): Problem {
  return new Problem("not-found", `This review has no note ${id}. It may have been deleted.`);
}
