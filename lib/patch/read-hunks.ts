/** jsdiff reads the hunks. This adds what it leaves out: headings, some checks, and line numbers. */
import { parsePatch as parseUnified, type StructuredPatch } from "diff";
import { messageOf } from "@/lib/model/problem";
import { lastLine, malformed, type Section } from "./sections";
import type { Hunk } from "./types";

const HUNK_HEADER = /^@@ -\d{1,9}(?:,(\d{1,9}))? \+\d{1,9}(?:,(\d{1,9}))? @@ ?(.*)$/s;

interface HunkHeader {
  line: number;
  oldLines: number;
  newLines: number;
  heading?: string;
}

export interface ParsedFile {
  parsed: StructuredPatch;
  hunks: Hunk[];
  /** Where its first hunk starts. */
  line?: number;
}

export function readHunks(section: Section): ParsedFile[] {
  const headers = hunkHeaders(section);
  let next = 0;
  return parseWithLineNumbers(section).map((parsed) => {
    const own = headers.slice(next, (next += parsed.hunks.length));
    return { parsed, hunks: checkedHunks(parsed, own), line: own[0]?.line };
  });
}

function hunkHeaders({ text, line }: Section): HunkHeader[] {
  const headers: HunkHeader[] = [];
  for (let offset = 0; offset < text.length; line++) {
    const end = text.indexOf("\n", offset) + 1 || text.length;
    if (text[offset] === "@" && /^@@[^\S\n]/.test(text.slice(offset, end))) {
      const match = HUNK_HEADER.exec(text.slice(offset, end));
      if (!match) throw malformed(line, "a hunk's header should read like @@ -1,3 +1,4 @@");
      const [, oldLines = 1, newLines = 1, rest] = match;
      const heading = rest?.trim().slice(0, 200).toWellFormed() || undefined;
      headers.push({ line, oldLines: +oldLines, newLines: +newLines, heading });
    }
    offset = end;
  }
  return headers;
}

/** The parser counts lines from the start of the section, and quotes lines of any length. */
function parseWithLineNumbers(section: Section): StructuredPatch[] {
  const { text } = section;
  try {
    return parseUnified(text);
  } catch (error) {
    // Lines of spaces at the end are context while the hunk lacks lines, and else only padding.
    const tail = text.slice(text.trimEnd().length);
    const emptied = tail.replace(/\n[ \t]+/g, "\n");
    if (emptied !== tail)
      return parseWithLineNumbers({ ...section, text: text.trimEnd() + emptied });

    const message = messageOf(error);
    const hunkLine = /^[\w ]*?unk at line (\d+)/.exec(message)?.[1];
    if (!hunkLine) throw malformed(lastLine(section), "a file's --- and +++ lines do not pair up");
    throw malformed(section.line + Number(hunkLine) - 1, wrongLength(message.includes("has more")));
  }
}

function wrongLength(tooLong: boolean): string {
  return `the hunk that starts there has ${tooLong ? "more" : "other or fewer"} lines than its header announces`;
}

function checkedHunks({ hunks }: StructuredPatch, headers: HunkHeader[]): Hunk[] {
  let oldEnd = 1;
  let newEnd = 1;
  return hunks.map((hunk, index) => {
    const { line, oldLines, newLines, heading } = headers[index]!;
    // The parser forgives a missing line where just one was announced.
    if (hunk.oldLines !== oldLines || hunk.newLines !== newLines || oldLines + newLines === 0) {
      throw malformed(line, wrongLength(false));
    }
    if (hunk.oldStart < oldEnd || hunk.newStart < newEnd) {
      throw malformed(line, "the hunk that starts there overlaps an earlier one, or line 0");
    }
    oldEnd = hunk.oldStart + oldLines;
    newEnd = hunk.newStart + newLines;
    // Editors trim the space of an empty context line.
    const lines = hunk.lines.includes("") ? hunk.lines.map((text) => text || " ") : hunk.lines;
    return { ...hunk, heading, lines };
  });
}
