import { byteLength, formatBytes } from "@/lib/model/limits";
import { plural } from "@/lib/model/plural";
import { messageOf } from "@/lib/model/problem";
import { looksLikePatch } from "@/lib/patch/detect";
import { parsePatch } from "@/lib/patch/parse";
import { looksLikeLink } from "@/lib/share/find-link";
import { readLink } from "@/lib/share/link";

/** Parsing a longer diff would hold the page up. The server still checks it. */
const QUICK_LENGTH = 2_000_000;

export interface Recognised {
  kind: "plan" | "code" | "link";
  /** What it is, in a few words. */
  summary: string;
  /** Why the server will refuse it. */
  fault?: string;
}

export function recognise(text: string): Recognised {
  const kind = looksLikeLink(text) ? "link" : looksLikePatch(text) ? "code" : "plan";
  const { name, describe } = KINDS[kind];
  try {
    return { kind, summary: `${name} ${describe(text)}` };
  } catch (error) {
    return { kind, summary: name, fault: messageOf(error) };
  }
}

const KINDS = {
  plan: {
    name: "A plan",
    describe: (text: string) => `of ${plural(text.trim().split(/\r\n?|\n/).length, "line")}`,
  },
  code: {
    name: "A diff",
    describe: (text: string) =>
      text.length > QUICK_LENGTH
        ? `of ${formatBytes(byteLength(text))}`
        : `of ${plural(parsePatch(text).files.length, "file")}`,
  },
  link: {
    name: "A share link",
    describe(text: string): string {
      const link = readLink(text);
      if (link.kind === "short") return "to fetch from its paste service";
      const { p, a } = link.payload;
      return `with ${looksLikePatch(p) ? "a diff" : "a plan"} and ${plural(a.length, "note")}`;
    },
  },
};
