import {
  byline,
  discussion,
  fateRemark,
  feedbackDocument,
  fenced,
  oneLine,
  paragraphs,
  quoted,
} from "./message";
import type { CodeNote, PlanNote, Preface } from "./note";

const KINDS = { comment: "Comment", suggestion: "Suggestion", concern: "Concern" };

/** The agent has the code, so a long selection is quoted only enough to be recognised. */
const QUOTE = { lines: 40, lineLength: 500 };

/** The Markdown that an agent receives about a diff: by file, then by line. */
export function exportCodeFeedback(notes: (CodeNote | PlanNote)[], preface: Preface = {}): string {
  return feedbackDocument("Code Review Feedback", notes, preface, (group) => {
    const general = group.filter((note): note is PlanNote => !("filePath" in note));
    const inFiles = group.filter((note) => "filePath" in note).sort(inReadingOrder);
    return [
      ...(general.length > 0 ? ["## The whole change", ...general.map(writeGeneral)] : []),
      ...inFiles.map((note, index) =>
        paragraphs(
          note.filePath !== inFiles[index - 1]?.filePath && `## ${oneLine(note.filePath)}`,
          writeNote(note),
        ),
      ),
    ].join("\n\n");
  });
}

function inReadingOrder(a: CodeNote, b: CodeNote): number {
  const line = (note: CodeNote): number => (note.scope === "file" ? 0 : note.lineStart);
  if (a.filePath !== b.filePath) return a.filePath < b.filePath ? -1 : 1;
  return line(a) - line(b);
}

function writeGeneral(note: PlanNote): string {
  return paragraphs(`Comment from ${byline(note)}:`, quoted(note.text ?? ""), discussion(note));
}

function writeNote(note: CodeNote): string {
  return paragraphs(
    `### ${describePlace(note)}`,
    `${KINDS[note.type]} from ${byline(note)}.`,
    note.originalText && fenced(abridged(note.originalText)),
    note.text && quoted(note.text),
    note.type === "suggestion" && note.suggestedCode === "" && "Suggested: remove these lines.",
    note.suggestedCode && paragraphs("Suggested code:", fenced(note.suggestedCode)),
    fateRemark({ ...note, currentText: note.currentText && abridged(note.currentText) }),
    discussion(note),
  );
}

function describePlace({ scope, lineStart, lineEnd, side, state }: CodeNote): string {
  if (scope === "file") return "The whole file";
  const lines = lineStart === lineEnd ? `Line ${lineStart}` : `Lines ${lineStart}-${lineEnd}`;
  return `${lines} (${side})${state === "removed" ? " of an earlier version" : ""}`;
}

function abridged(code: string): string {
  const lines = code.split("\n");
  const shown = lines
    .slice(0, QUOTE.lines)
    .map((line) =>
      line.length > QUOTE.lineLength ? `${line.slice(0, QUOTE.lineLength).toWellFormed()}…` : line,
    );
  return [...shown, ...(lines.length > shown.length ? ["…"] : [])].join("\n");
}
