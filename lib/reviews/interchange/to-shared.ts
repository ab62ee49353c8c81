import type { Author, ImageRef, NoteEntry, ReplyEntry } from "@/lib/model/entry";
import { createdAt, type PlacedThread } from "@/lib/model/thread";
import type { SharedNote, SharedReply, SharedThread } from "@/lib/share/shared-review";
import { describeCodeNote } from "@/lib/share/spell-out";
import { isGuessed } from "../placed-threads";

/** No bytes travel, and an attachment's id means nothing outside its review. */
export function toSharedImage({ path, name }: ImageRef): ImageRef {
  return { path, name };
}

/** A thread as it stands in one version, with names for ids. */
export function toSharedThread(
  thread: PlacedThread,
  authors: ReadonlyMap<string, Author>,
): SharedThread {
  const nameOf = (id: string): string | null => authors.get(id)?.name || null;
  const byline = (entry: NoteEntry | ReplyEntry): Byline => ({
    author: nameOf(entry.author),
    editedAt: entry.editedAt,
    images: entry.images?.length ? entry.images.map(toSharedImage) : undefined,
  });
  const resolved = thread.state?.resolved;
  return {
    note: { ...placedNote(thread), ...byline(thread.note) },
    currentText: thread.currentText,
    replies: thread.replies.map((reply) => ({
      ...byline(reply),
      kind: "reply",
      text: reply.text,
      createdAt: reply.createdAt,
    })),
    resolved: resolved && { by: nameOf(resolved.by), at: resolved.at },
  };
}

type Byline = Pick<SharedReply, "author" | "editedAt" | "images">;

function placedNote(thread: PlacedThread): SharedNote {
  const { note, placement } = thread;
  const { id, version, mentions, importKey, ...portable } = note;
  if (portable.kind === "annotation") {
    const found = placement && "start" in placement;
    const range = found ? { start: placement.start, end: placement.end } : null;
    return { ...portable, range, ambiguous: (found && isGuessed(thread)) || undefined };
  }
  if (placement && "filePath" in placement) {
    const { state, ...lines } = placement;
    return { ...portable, ...lines };
  }
  // Its lines are not in this diff, so it travels as a comment on the whole that names them.
  return {
    kind: "annotation",
    type: "GLOBAL_COMMENT",
    author: null,
    text: `On an earlier version. ${describeCodeNote(portable)}`,
    originalText: "",
    range: null,
    createdA: createdAt(note),
  };
}
