/** Cuts a patch into commit messages and files, and undoes what terminals and editors did to it. */
import { Problem } from "@/lib/model/problem";

export interface Section {
  kind: "commit" | "file" | "other";
  text: string;
  /** Where it starts in the patch, from 1. */
  line: number;
}

// eslint-disable-next-line no-control-regex -- the escape character starts a colour code
const COLOUR = /\x1b\[[\d;]*m/g;

export const COMMIT_START = /^(?:(?:From|commit) [0-9a-f]{7,64}\b|# HG changeset patch)/;
export const FILE_START = /^(?:diff (?:--git|--cc|--combined|-\S+) \S|Index: \S)/;
/** `diff -r` reports a binary file in one line, with no header above it. */
export const BINARY_PAIR = /^(?=.* differ\s*$)Binary files (.{1,4096}?) and (.+) differ/;
/** What `git format-patch` ends a commit with. Editors trim the space after the dashes. */
const SIGNATURE = /\n-- {0,200}\n\d+\.\d[^\n]*\s*$/;

/** Escape codes may be content, unless one starts a line: content comes after a mark. */
export function plainText(patch: string): string {
  const text = patch.replace(/^\uFEFF/, "");
  return text.startsWith("\x1b") || text.includes("\n\x1b") ? text.replace(COLOUR, "") : text;
}

export function splitSections(patch: string): Section[] {
  const text = plainText(patch);
  const starts = [{ kind: "other" as Section["kind"], offset: 0, line: 1 }];
  let inGitHeader = false;

  for (let offset = 0, line = 1; offset < text.length; line++) {
    const end = text.indexOf("\n", offset) + 1 || text.length;
    // No line of a hunk can start a section, and most lines are of hunks.
    if (!" +-@\n".includes(text[offset]!)) {
      const content = text.slice(offset, end).trimEnd();
      if (COMMIT_START.test(content)) starts.push({ kind: "commit", offset, line });
      else if (FILE_START.test(content) || (!inGitHeader && BINARY_PAIR.test(content))) {
        starts.push({ kind: "file", offset, line });
        inGitHeader = content.startsWith("diff --git ");
      }
    }
    offset = end;
  }

  return starts.map(({ kind, offset, line }, index) => ({
    kind,
    line,
    text: restoreLineEnds(text.slice(offset, starts[index + 1]?.offset)).replace(SIGNATURE, "\n"),
  }));
}

/** A header that ends in CRLF shows that the patch was saved so, not that the file has them. */
function restoreLineEnds(text: string): string {
  return text[text.indexOf("\n") - 1] === "\r" ? text.replaceAll("\r\n", "\n") : text;
}

export function malformed(line: number, fault: string): Problem {
  return new Problem("invalid", `The patch is cut or malformed at line ${line}: ${fault}.`);
}

export function lastLine({ text, line }: Section): number {
  return line + text.trimEnd().split("\n").length - 1;
}
