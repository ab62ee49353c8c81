import { plural } from "@/lib/model/plural";
import { messageOf } from "@/lib/model/problem";
import { looksLikePatch } from "@/lib/patch/detect";
import { readLink } from "@/lib/share/link";
import { fromShareable } from "@/lib/share/shareable";
import { listNames } from "./list-names";

export interface LinkDescription {
  /** One sentence. */
  holds: string;
  /** The text's first lines. */
  opening?: string;
  unreadable?: boolean;
}

/** What a link holds, worked out in the browser. */
export function describeLink(pasted: string): LinkDescription {
  try {
    const link = readLink(pasted);
    if (link.kind === "short") {
      return { holds: "This is a short link. Importing it fetches its plan from a paste service." };
    }
    const { p, a } = link.payload;
    const lines = p.trim().split("\n");
    const names = listNames(fromShareable(a).map(({ author }) => author));
    const notes = a.length > 0 ? `${plural(a.length, "note")} by ${names}` : "no notes";
    const kind = looksLikePatch(p) ? "a diff" : "a plan";
    return {
      holds: `This link holds ${kind} of ${plural(lines.length, "line")}, with ${notes}.`,
      opening: lines.slice(0, 8).join("\n").slice(0, 600),
    };
  } catch (error) {
    return { holds: messageOf(error), unreadable: true };
  }
}
