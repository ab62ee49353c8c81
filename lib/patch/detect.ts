import { BINARY_PAIR, COMMIT_START, FILE_START, plainText } from "./sections";

/** What may stand above a diff copied from a terminal: a prompt, warnings, `--stat`, a subject. */
const TOOL_OUTPUT =
  /^(?:$|[^#`]{0,80}[$%>❯] (?:git|diff|hg|svn) |Only in |warning: | \S.{0,300}\| +(?:\d|Bin)| \d+ files? changed| (?:create|delete|rename|copy|mode) |[0-9a-f]{7,40} )/;
const MAIL_HEADER = /^(?:From: .*@|Subject: \[)/;
const BARE_START = /^(?:--- \S[^\n]*\n\+\+\+ \S|@@ -\d)/m;

/** Whether a text is a diff, even a broken one. Prose that holds a diff is not. */
export function looksLikePatch(content: string): boolean {
  const text = plainText(content);
  for (const { 0: line, index } of text.matchAll(/[^\r\n]+/g)) {
    if (FILE_START.test(line) || BINARY_PAIR.test(line)) return true;
    if (COMMIT_START.test(line) || MAIL_HEADER.test(line)) {
      return /^diff -/m.test(text) || BARE_START.test(text);
    }
    if (!TOOL_OUTPUT.test(line.trimEnd())) return text.slice(index).search(BARE_START) === 0;
  }
  return false;
}
