/** A review's threads for people to read later. The agent's feedback is another text. */
import { byline, fenced, oneLine, paragraphs, quoted } from "@/lib/feedback/message";
import type { ImageRef, NoteEntry, ReplyEntry } from "@/lib/model/entry";
import { createdAt, type Discussion, inDocumentOrder, type PlacedThread } from "@/lib/model/thread";
import { resolveImage } from "../threads/images";

const HEADINGS: Record<NoteEntry["type"], string> = {
  DELETION: "Deletion",
  INSERTION: "Insertion",
  REPLACEMENT: "Replacement",
  COMMENT: "Comment",
  GLOBAL_COMMENT: "General comment",
  comment: "Comment",
  suggestion: "Suggestion",
  concern: "Concern",
};

/** A name is text, whatever marks it holds. */
const plain = (name: string): string => oneLine(name).replace(/[\\`*_[\]<>~&]/g, "\\$&");

export function writeDiscussion(
  discussion: Discussion & { threads: PlacedThread[] },
  reviewId: string,
  origin: string,
): string {
  function pictures(images: ImageRef[] = []): string {
    const items = images.map((image) => {
      const { name, url } = resolveImage(reviewId, discussion, image);
      return url ? `- [${plain(name)}](${origin}${url})` : `- ${plain(name)} (image not supplied)`;
    });
    return items.join("\n");
  }

  function message(entry: NoteEntry | ReplyEntry): string {
    const name = plain(byline({ writer: discussion.authors.get(entry.author) }));
    const day = new Date(createdAt(entry)).toISOString().slice(0, 10);
    return paragraphs(
      `**${name}**, ${day}`,
      entry.text && quoted(entry.text),
      pictures(entry.images),
    );
  }

  function section({ note, replies, state, placement }: PlacedThread, index: number): string {
    const lines = placement && "filePath" in placement ? placement : undefined;
    const lost = placement?.state === "removed" || placement?.state === "unplaced";
    const remarks = [
      note.kind === "code-annotation" && plain(lines?.filePath ?? note.filePath),
      lines && !("scope" in note) && `lines ${lines.lineStart}-${lines.lineEnd} (${lines.side})`,
      lost && placement.state,
      state?.resolved && "resolved",
    ].filter(Boolean);
    return paragraphs(
      [`### ${index + 1}. ${HEADINGS[note.type]}`, ...remarks].join(", "),
      note.originalText && fenced(note.originalText),
      message(note),
      "suggestedCode" in note && note.suggestedCode !== undefined && fenced(note.suggestedCode),
      replies.map(message).join("\n\n"),
    );
  }

  const threads: PlacedThread[] = discussion.threads;
  return paragraphs(
    "## Discussion",
    pictures(discussion.images.map(({ image }) => image)),
    threads.toSorted(inDocumentOrder).map(section).join("\n\n") || "No notes were made.",
  );
}
