import { z } from "zod";
import type { Review } from "@/lib/db/rows";
import { NO_POSITION } from "@/lib/markdown/blocks";
import { Annotation } from "@/lib/model/annotation";
import { CodeAnnotation } from "@/lib/model/code-annotation";
import {
  AuthorIdentity,
  type ImageRef,
  type NoteEntry,
  type ReactionEntry,
  type ReplyEntry,
} from "@/lib/model/entry";
import { Anchor, Fate } from "@/lib/model/placement";
import { anchorOf, type Discussion, type Thread } from "@/lib/model/thread";
import { placeThreads } from "../placed-threads";
import { resolveImage } from "./images";
import { locateThreads } from "./locate";

const message = {
  id: z.string(),
  author: z.string(),
  authorName: z.string().nullable(),
  authorKind: AuthorIdentity.shape.kind,
  sponsor: AuthorIdentity.shape.sponsor,
  editedAt: z.int().optional(),
  imagePaths: z.array(z.string()).optional(),
  reactions: z.array(z.object({ emoji: z.string(), author: z.string() })).optional(),
};

const thread = {
  ...message,
  ...Fate.shape,
  /** The version that it was made on. */
  version: z.int(),
  originalText: z.string(),
  anchor: Anchor.nullable(),
  resolved: z.boolean(),
  accepted: z.boolean(),
  replies: z.array(z.object({ ...message, text: z.string(), createdAt: z.int() })),
};

export const AnnotationReply = z.union([Annotation.extend(thread), CodeAnnotation.extend(thread)]);
export type AnnotationReply = z.infer<typeof AnnotationReply>;

/** A note in the shape that the share formats give it. */
export function toAnnotation(note: NoteEntry, location = NO_POSITION): Annotation | CodeAnnotation {
  const { id, text } = note;
  if (note.kind === "code-annotation") {
    const { type, scope, filePath, side, lineStart, lineEnd, suggestedCode, createdAt } = note;
    return { id, type, scope, filePath, side, lineStart, lineEnd, text, suggestedCode, createdAt };
  }
  const { type, originalText, createdA } = note;
  const { blockId, startOffset, endOffset } = location;
  return { id, type, text, originalText, createdA, blockId, startOffset, endOffset };
}

/** Some or all of a discussion's threads as the API gives them, placed in `version`. */
export async function presentThreads(
  review: Review,
  discussion: Discussion,
  threads: Thread[],
  version = review.version,
): Promise<AnnotationReply[]> {
  const placed = await placeThreads(review, threads, version);
  const locations = await locateThreads(review, placed, version);
  const pathOf = (image: ImageRef): string =>
    resolveImage(review.id, discussion, image).url ?? image.path;

  const presentMessage = (entry: NoteEntry | ReplyEntry, reactions: ReactionEntry[]) => {
    const author = discussion.authors.get(entry.author);
    const given = reactions.filter(({ target }) => target === entry.id);
    return {
      id: entry.id,
      author: entry.author,
      authorName: author?.name ?? null,
      authorKind: author?.kind ?? "imported",
      sponsor: author?.sponsor,
      editedAt: entry.editedAt,
      imagePaths: entry.images?.map(pathOf),
      reactions: given[0] && given.map(({ emoji, author }) => ({ emoji, author })),
    };
  };

  // `Object.assign`, because spreading several objects into one is many times slower.
  return placed.map(({ id, note, replies, reactions, state, placement, currentText, applied }) =>
    Object.assign(toAnnotation(note, locations.get(id)), presentMessage(note, reactions), {
      version: note.version,
      originalText: note.originalText,
      anchor: anchorOf(note),
      placement,
      currentText,
      applied,
      resolved: state?.resolved !== undefined,
      accepted: state?.accepted !== undefined,
      replies: replies.map((reply) =>
        Object.assign(presentMessage(reply, reactions), {
          text: reply.text,
          createdAt: reply.createdAt,
        }),
      ),
    }),
  );
}
