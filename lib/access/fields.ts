import { z } from "zod";
import { storableText } from "@/lib/model/fields";
import { LIMITS } from "@/lib/model/limits";

/** One line, as it appears in lists, subjects and feedback. */
export const Name = storableText(4 * LIMITS.nameLength)
  .trim()
  .min(1, "must not be empty")
  .max(LIMITS.nameLength, `must be at most ${LIMITS.nameLength} characters`)
  .regex(/^[^\p{Cc}\u2028\u2029]*$/u, "must be one line");

/** Whatever a browser's e-mail field accepts, so `root@localhost` too. */
export const Email = z
  .string()
  .trim()
  .toLowerCase()
  .max(254)
  .regex(z.regexes.html5Email, "must be an e-mail address");

export const Password = z.string().max(1024);
export const NewPassword = Password.min(8, "must be at least 8 characters");

/** The part of a link that proves that its holder was given it. */
export const Secret = z.string().max(200);

export const RoleName = z.enum(["admin", "member", "viewer"]);

export const NewAccount = z.object({ name: Name, email: Email, password: NewPassword });
export type NewAccount = z.infer<typeof NewAccount>;
