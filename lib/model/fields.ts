import { z } from "zod";
import { byteLength, formatBytes, LIMITS } from "./limits";

export const Id = z
  .string()
  .regex(/^[\w.-]{1,80}$/, "must be 1 to 80 letters, digits, dots or dashes");

export const VersionNumber = z.int32().min(1);

/** Milliseconds since 1970, up to the last that `Date` holds. */
export const Timestamp = z.int().min(0).max(8.64e15);

/** Text that Postgres stores unchanged: it has no room for NUL or for half a surrogate pair. */
export function storableText(maxBytes: number): z.ZodString {
  return z
    .string()
    .refine(
      (text) => text.length * 3 <= maxBytes || byteLength(text) <= maxBytes,
      `is longer than the limit of ${formatBytes(maxBytes)}`,
    )
    .refine(
      (text) => text.isWellFormed() && !text.includes("\0"),
      "holds a NUL byte or a broken character, so it is not UTF-8 text",
    );
}

export const CommentText = storableText(LIMITS.commentBytes);

/** A selection can cover a whole plan. */
export const QuoteText = storableText(LIMITS.planBytes);

export const PathText = storableText(4096).min(1);
