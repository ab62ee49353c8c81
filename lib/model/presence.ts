import { z } from "zod";
import type { Author } from "./entry";
import { PathText, VersionNumber } from "./fields";
import { SourceRange } from "./placement";

/** What a page says about itself. */
export const Whereabouts = z.object({
  version: VersionNumber.optional(),
  selection: SourceRange.optional(),
  /** The file of a diff that is in view. */
  file: PathText.optional(),
});
export type Whereabouts = z.infer<typeof Whereabouts>;

/** What others receive: the server stamps who it is. */
export type Presence = Whereabouts & { author: Author };
