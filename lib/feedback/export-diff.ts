import type { AnnotationType } from "@/lib/model/annotation";
import type { Block } from "@/lib/model/document";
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
import type { PlanNote, Preface } from "./note";

const HEADINGS: Record<AnnotationType, string> = {
  DELETION: "Remove this",
  INSERTION: "Insert after this",
  REPLACEMENT: "Replace this",
  COMMENT: "Comment on this",
  GLOBAL_COMMENT: "Comment on the whole plan",
};

const SECTION_NAME_LENGTH = 80;

interface Located {
  note: PlanNote;
  position?: PlanNote["position"];
  section?: string;
}

/** The Markdown that an agent receives about a plan: one numbered section a note. */
export function exportDiff(
  blocks: Block[],
  annotations: PlanNote[],
  preface: Preface = {},
): string {
  const locate = createLocator(blocks);
  return feedbackDocument("Plan Feedback", annotations, preface, (group, before) =>
    group
      .map(locate)
      .sort(inDocumentOrder)
      .map((located, index) => writeSection(located, before + index + 1))
      .join("\n\n"),
  );
}

function createLocator(blocks: Block[]): (note: PlanNote) => Located {
  const byId = new Map<string, { block: Block; section?: string }>();
  let section: string | undefined;
  for (const block of blocks) {
    if (block.type === "heading") section = block.content;
    byId.set(block.id, { block, section });
  }
  return (note) => {
    const found = byId.get(note.blockId);
    const position = note.position ?? (found && estimatePosition(found.block, note));
    return { note, position, section: found?.section };
  };
}

function estimatePosition(block: Block, note: PlanNote): PlanNote["position"] {
  const fenceLines = block.type === "code" ? 1 : 0;
  const lineAt = (offset: number): number =>
    block.startLine + fenceLines + block.content.slice(0, offset).split("\n").length - 1;
  return {
    start: note.startOffset,
    firstLine: lineAt(note.startOffset),
    lastLine: lineAt(Math.max(note.startOffset, note.endOffset - 1)),
  };
}

/** Notes with a place in the text come first, by that place; the others keep their order. */
function inDocumentOrder({ position: a }: Located, { position: b }: Located): number {
  if (!a || !b) return Number(!a) - Number(!b);
  return a.firstLine - b.firstLine || a.start - b.start;
}

function writeSection(located: Located, number: number): string {
  const { note } = located;
  return paragraphs(
    `## ${number}. ${HEADINGS[note.type]}`,
    `From ${byline(note)}${describePlace(located)}.`,
    note.originalText && fenced(note.originalText),
    writeRequest(note),
    fateRemark(note),
    discussion(note),
  );
}

function describePlace({ position, section }: Located): string {
  if (!position) return "";
  const { firstLine, lastLine } = position;
  const lines = firstLine === lastLine ? `line ${firstLine}` : `lines ${firstLine}-${lastLine}`;
  if (!section) return `, on ${lines}`;
  const name = oneLine(section).slice(0, SECTION_NAME_LENGTH).toWellFormed();
  return `, on ${lines}, in the section "${name}"`;
}

function writeRequest({ type, text = "" }: PlanNote): string {
  if (type === "REPLACEMENT") return paragraphs("With:", fenced(text));
  if (type === "INSERTION") return paragraphs("The text to insert:", fenced(text));
  return text && quoted(text);
}
