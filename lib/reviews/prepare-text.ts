import type { ReviewKind } from "@/lib/model/document";
import { storableText } from "@/lib/model/fields";
import { formatBytes } from "@/lib/model/limits";
import { Problem } from "@/lib/model/problem";
import { type Description, KINDS } from "./kinds/rules";

/** Checks the text of a new version, and learns its title and files. */
export async function prepareText(kind: ReviewKind, content: string): Promise<Description> {
  const { noun, maxBytes, describe } = KINDS[kind];
  const bytes = Buffer.byteLength(content);
  if (bytes > maxBytes)
    throw new Problem(
      "too-large",
      `The ${noun} is ${formatBytes(bytes)}, over the limit of ${formatBytes(maxBytes)}.`,
    );
  if (!content.trim()) throw new Problem("invalid", `The ${noun} is empty.`);
  const [issue] = storableText(Infinity).safeParse(content).error?.issues ?? [];
  if (issue) throw new Problem("invalid", `The ${noun} ${issue.message}.`);
  return describe(content);
}
