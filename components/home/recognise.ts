import { byteLength, formatBytes } from "@/lib/model/limits";
import { plural } from "@/lib/model/plural";
import { messageOf } from "@/lib/model/problem";
import { looksLikePatch } from "@/lib/patch/detect";
import { parsePatch } from "@/lib/patch/parse";
import { looksLikeLink } from "@/lib/share/find-link";
import { describeLink } from "../interchange/describe-link";

/** Parsing a longer diff would hold the page up. The server still checks it. */
const QUICK_LENGTH = 2_000_000;

export interface Recognised {
  kind: "plan" | "code" | "link";
  /** One sentence: what it holds, or why it cannot be read. */
  holds: string;
  unreadable?: boolean;
}

export function recognise(text: string): Recognised {
  if (looksLikeLink(text)) return { kind: "link", ...describeLink(text) };
  if (!looksLikePatch(text)) {
    const lines = text.trim().split(/\r\n?|\n/).length;
    return { kind: "plan", holds: `This is a plan of ${plural(lines, "line")}.` };
  }
  try {
    const size =
      text.length > QUICK_LENGTH
        ? formatBytes(byteLength(text))
        : plural(parsePatch(text).files.length, "file");
    return { kind: "code", holds: `This is a diff of ${size}.` };
  } catch (error) {
    return { kind: "code", holds: messageOf(error), unreadable: true };
  }
}
