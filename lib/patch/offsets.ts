import type { LineRange } from "@/lib/model/code-annotation";
import { readSection } from "./read-section";
import { rowsOf } from "./rows";
import { splitSections } from "./sections";
import type { Target } from "./lines";

/** The line of code, or else the file, at an offset into a patch's text, such as a search hit. */
export function lineAtOffset(text: string, offset: number): Target | undefined {
  const line = text.slice(0, offset).split("\n").length;
  const section = splitSections(text).findLast((candidate) => candidate.line <= line)!;
  if (section.kind === "commit") return undefined;

  const above = section.text.split("\n", line - section.line + 1);
  const headers = above.flatMap((content, index) => (content.startsWith("@@ ") ? index : []));
  const files = readSection(section, false);
  const hunks = files.flatMap((file) => file.hunks.map((hunk) => ({ file, hunk })));
  const { file = files[0], hunk } = hunks[headers.length - 1] ?? {};
  if (!file) return undefined;

  const lines = hunk?.lines.slice(0, above.length - 1 - headers.at(-1)!);
  const row = hunk && lines && rowsOf([{ ...hunk, lines }]).at(-1);
  const side: LineRange["side"] = row?.mark === "-" ? "old" : "new";
  const number = row?.[side] ?? 1;
  const range = { filePath: file.path, side, lineStart: number, lineEnd: number };
  return row ? range : { ...range, scope: "file" };
}
