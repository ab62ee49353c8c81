/**
 * Tuples have no ids, so a note is known by what it says. Its key is the same for both targets,
 * and after Plannotator has read the link and written it again.
 */
import { hash } from "node:crypto";
import type { ShareableFields } from "./shareable";
import type { SharedReview } from "./shared-review";
import { spellOut } from "./spell-out";

export function digest(...parts: unknown[]): string {
  return hash("sha256", JSON.stringify(parts), "base64url").slice(0, 16);
}

/** Equal for texts that differ only as saving a file can make them differ. */
export function textKey(content: string): string {
  return digest(content.replaceAll("\r\n", "\n").trim());
}

/** Plannotator drops a label's flag and renames images, so neither counts. */
export function fieldsDigest(fields: ShareableFields): string {
  const { type, originalText, text = "", author = "", imagePaths = [] } = fields;
  return digest(type, originalText, type === "DELETION" ? "" : text, author, imagePaths);
}

/** Beside a review's threads, their replies and its images. */
export interface SharedKeys {
  threads: { key: string; replies: string[] }[];
  images: string[];
}

export function keysOf(review: SharedReview): SharedKeys {
  const text = textKey(review.content);
  const seen = new Map<string, number>();
  // One person can say the same thing twice, of two equal phrases, so repeats are numbered.
  const keyOf = (...parts: unknown[]): string => {
    const said = digest(...parts);
    seen.set(said, (seen.get(said) ?? 0) + 1);
    return `${said}.${seen.get(said)}`;
  };
  return {
    threads: review.threads.map((thread) => {
      const key = keyOf(text, fieldsDigest(spellOut(thread, "plannotator")));
      const replies = thread.replies.map((reply) =>
        keyOf(key, reply.author, reply.text, reply.images?.map((image) => image.path) ?? []),
      );
      return { key, replies };
    }),
    images: review.images.map((image) => keyOf(image.path)),
  };
}
