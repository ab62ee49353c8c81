import { BINARY_PAIR, COMMIT_START, FILE_START, plainText } from "./sections";

/** What may stand above a diff copied from a terminal: a prompt, warnings, `--stat`, a subject. */
const TOOL_OUTPUT =
  /^(?:$|={10,}$|[^#`]{0,80}[$%>❯] (?:git|diff|hg|svn) |Only in |warning: | \S.{0,300}\| +(?:\d|Bin)| \d+ files? changed| (?:create|delete|rename|copy|mode) |[0-9a-f]{7,40} )/;
/** Headers that prose could begin with too, so the lines below them must agree. */
const MAIL_START = /^(?:[\w-]+: .*\r?\n){0,30}Subject: \[.{0,40}PATCH/;
const SUBVERSION_START = /^Index: .*\r?\n={10}/;
const BARE_START = /^(?:--- \S[^\n]*\n\+\+\+ \S|@@ -\d)/m;

/** Whether a text is a diff, even a broken one. Prose that holds a diff is not. */
export function looksLikePatch(content: string): boolean {
  const text = plainText(content);
  for (const { 0: line, index } of text.matchAll(/[^\r\n]+/g)) {
    if (TOOL_OUTPUT.test(line.trimEnd())) continue;
    const rest = text.slice(index);
    if (COMMIT_START.test(line) || MAIL_START.test(rest)) {
      return /^diff -/m.test(rest) || BARE_START.test(rest);
    }
    if (line.startsWith("Index:")) return SUBVERSION_START.test(rest);
    return FILE_START.test(line) || BINARY_PAIR.test(line) || rest.search(BARE_START) === 0;
  }
  return false;
}
