/**
 * What a room holds: one JSON value under each key `<author>/<id>`. Ids are unique in a review.
 * Everyone in the room receives all of it, guests too, so it holds no e-mail addresses.
 */
import { z } from "zod";
import { Annotation } from "./annotation";
import { CodeAnnotation } from "./code-annotation";
import {
  CommentText,
  Id,
  PathText,
  QuoteText,
  storableText,
  Timestamp,
  VersionNumber,
} from "./fields";
import { SERVER } from "./entry-key";
import { LIMITS } from "./limits";
import { Anchor, SourceRange } from "./placement";

const ShortText = storableText(1024);

/** An uploaded image has `attachment`. An imported one has only a path on its sender's disk. */
export const ImageRef = z.strictObject({
  path: PathText,
  name: ShortText.optional(),
  attachment: Id.optional(),
});
export type ImageRef = z.infer<typeof ImageRef>;

const owned = { id: Id, author: Id };

const message = {
  ...owned,
  images: z.array(ImageRef).max(LIMITS.imagesPerEntry).optional(),
  /** Ids of the users whom the text mentions. */
  mentions: z.array(Id).max(100).optional(),
  editedAt: Timestamp.optional(),
  /** On an imported entry: what tells that a link has brought it before. */
  importKey: ShortText.optional(),
};

export const AnnotationEntry = z.strictObject({
  ...Annotation.pick({ type: true, text: true, originalText: true, createdA: true }).shape,
  ...message,
  kind: z.literal("annotation"),
  version: VersionNumber,
  /** Null for a global comment, and for a quote that was not found. */
  range: z.strictObject(SourceRange.shape).nullable(),
  /** The quote occurs more than once, and `range` is the likeliest. */
  ambiguous: z.literal(true).optional(),
  /** The text is a one-click label. */
  label: z.literal(true).optional(),
  /** A share link's `d` and `s`, kept so that they are written back. */
  diffContext: z.enum(["added", "removed", "modified"]).optional(),
  source: ShortText.optional(),
});
export type AnnotationEntry = z.infer<typeof AnnotationEntry>;

export const CodeAnnotationEntry = z.strictObject({
  ...CodeAnnotation.shape,
  ...message,
  kind: z.literal("code-annotation"),
  version: VersionNumber,
  /** The selected lines. */
  originalText: QuoteText,
});
export type CodeAnnotationEntry = z.infer<typeof CodeAnnotationEntry>;

/** What starts a thread. */
export type NoteEntry = AnnotationEntry | CodeAnnotationEntry;

export const ReplyEntry = z.strictObject({
  ...message,
  kind: z.literal("reply"),
  thread: Id,
  text: CommentText,
  createdAt: Timestamp,
});
export type ReplyEntry = z.infer<typeof ReplyEntry>;

export const ReactionEntry = z.strictObject({
  ...owned,
  kind: z.literal("reaction"),
  /** A note or a reply. */
  target: Id,
  emoji: z.emoji().max(16),
});
export type ReactionEntry = z.infer<typeof ReactionEntry>;

/** An image on the review as a whole: a share link's `g`. */
export const ImageEntry = z.strictObject({ ...owned, kind: z.literal("image"), image: ImageRef });
export type ImageEntry = z.infer<typeof ImageEntry>;

/** What authors write for themselves. */
export const AuthoredEntry = z.discriminatedUnion("kind", [
  AnnotationEntry,
  CodeAnnotationEntry,
  ReplyEntry,
  ReactionEntry,
  ImageEntry,
]);
export type AuthoredEntry = z.infer<typeof AuthoredEntry>;

export const AuthorIdentity = z.strictObject({
  /** Stable: a member's user id, or the id of a guest, an agent or an imported name. */
  id: Id,
  kind: z.enum(["member", "guest", "agent", "imported"]),
  /** Null for a nameless import. */
  name: ShortText.nullable(),
  /** The member whom an agent acts for, or who imported the link. */
  sponsor: z.strictObject({ id: Id, name: ShortText }).optional(),
});
export type AuthorIdentity = z.infer<typeof AuthorIdentity>;

/** `slot`, from 1, gives the author their Yjs client ids and their colour in this review. */
export const Author = AuthorIdentity.extend({ slot: z.int32().min(1) });
export type Author = z.infer<typeof Author>;

const byServer = { id: z.string(), author: z.literal(SERVER) };
const Stamp = z.strictObject({ by: Id, at: Timestamp });

export const AuthorEntry = z.strictObject({
  ...byServer,
  kind: z.literal("author"),
  profile: Author,
});
export type AuthorEntry = z.infer<typeof AuthorEntry>;

export const ThreadStateEntry = z.strictObject({
  ...byServer,
  kind: z.literal("thread-state"),
  thread: Id,
  resolved: Stamp.optional(),
  /** The owner took the suggested edit. */
  accepted: Stamp.optional(),
  /** Where a reviewer placed the note by hand. It overrides the placement, never the anchor. */
  placed: Anchor.optional(),
});
export type ThreadStateEntry = z.infer<typeof ThreadStateEntry>;

/** Someone uploaded the image that an imported path stands for. */
export const SuppliedImageEntry = z.strictObject({
  ...byServer,
  kind: z.literal("supplied-image"),
  path: PathText,
  attachment: Id,
});
export type SuppliedImageEntry = z.infer<typeof SuppliedImageEntry>;

/** `target` was erased, and may never be written again. */
export const TombstoneEntry = z.strictObject({
  ...byServer,
  kind: z.literal("tombstone"),
  target: Id,
});
export type TombstoneEntry = z.infer<typeof TombstoneEntry>;

/** What needs an order or a permission, and so is written by a server command. */
export const ServerEntry = z.discriminatedUnion("kind", [
  AuthorEntry,
  ThreadStateEntry,
  SuppliedImageEntry,
  TombstoneEntry,
]);
export type ServerEntry = z.infer<typeof ServerEntry>;

export type Entry = AuthoredEntry | ServerEntry;
