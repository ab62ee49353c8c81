import { type RenderedPlan, renderPlan } from "@/lib/markdown/render";
import type { ReviewKind } from "@/lib/model/document";
import { formatBytes } from "@/lib/model/limits";
import { Problem } from "@/lib/model/problem";
import { looksLikePatch } from "@/lib/patch/detect";
import { parsePatch } from "@/lib/patch/parse";
import { type FileSummary, summarize, titleOf } from "@/lib/patch/summary";
import { TEXTS } from "./kinds/texts";

export interface Description {
  kind: ReviewKind;
  title: string | null;
  files?: FileSummary[];
  /** A plan has to be rendered to be described, so the result is kept for its first reader. */
  rendered?: RenderedPlan;
}

/** A worker's task: checks the text of a new version, and learns its kind, title and files. */
export function describeText(
  content: string,
  kind: ReviewKind = looksLikePatch(content) ? "code" : "plan",
): Description {
  const { noun, maxBytes } = TEXTS[kind];
  const bytes = Buffer.byteLength(content);
  if (bytes > maxBytes)
    throw new Problem(
      "too-large",
      `The ${noun} is ${formatBytes(bytes)}, over the limit of ${formatBytes(maxBytes)}.`,
    );
  if (!content.trim()) throw new Problem("invalid", `The ${noun} is empty.`);
  if (content.includes("\0"))
    throw new Problem("invalid", `The ${noun} holds a NUL byte, so it is not UTF-8 text.`);

  if (kind === "plan") {
    const rendered = renderPlan(content);
    return { kind, title: rendered.title, rendered };
  }
  const patch = parsePatch(content);
  return { kind, title: titleOf(patch), files: summarize(patch) };
}
