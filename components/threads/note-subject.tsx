import clsx from "clsx";
import type { ReactNode } from "react";
import type { PlacedThread } from "@/lib/model/thread";
import { isLost } from "@/lib/model/thread";
import { NOTE_TYPES } from "./note-types";

const REMOVED = "rounded-sm bg-danger-soft text-danger";
const ADDED = "rounded-sm bg-success-soft text-success no-underline";

/** More than a card ever shows of a quote, which can be a whole plan. */
const QUOTE_LENGTH = 600;

interface NoteSubjectProps {
  thread: PlacedThread;
  /** The card is away from its passage, so it repeats it. */
  quoted: boolean;
  /** The composer has the new text. */
  editing: boolean;
}

/** What a note is about, and the change that it asks for. */
export function NoteSubject({ thread, quoted, editing }: NoteSubjectProps): ReactNode {
  const { note, placement, currentText } = thread;
  const { label, icon: Icon } = NOTE_TYPES[note.type];
  const original = note.originalText.slice(0, QUOTE_LENGTH);
  const isPlain = note.type === "COMMENT" || note.type === "comment";
  const strikes = note.type === "DELETION" || note.type === "REPLACEMENT";
  const adds = note.type === "INSERTION" || note.type === "REPLACEMENT";
  const suggestion = note.kind === "code-annotation" && !editing ? note.suggestedCode : undefined;
  const needsQuote = quoted || !placement || isLost(thread) || currentText !== undefined;

  return (
    <>
      {!isPlain && (
        <p
          className={clsx(
            "flex items-center gap-1.5 text-xs font-medium",
            note.type === "concern" ? "text-warning" : "text-muted",
          )}
        >
          <Icon size={13} /> {label}
        </p>
      )}
      {note.kind === "code-annotation" && needsQuote && (
        <p className="truncate font-mono text-xs text-muted">
          {note.filePath}
          {note.scope !== "file" && `:${note.lineStart}`}
        </p>
      )}
      {strikes || adds ? (
        <p className="whitespace-pre-wrap">
          {strikes ? (
            <del className={REMOVED}>{ellipsis(original, 160)}</del>
          ) : (
            <span className="text-muted">
              {original.length > 60 ? `…${original.slice(-60)}` : original}
            </span>
          )}
          {strikes && " "}
          {adds && !editing && <ins className={ADDED}>{note.text}</ins>}
        </p>
      ) : suggestion !== undefined ? (
        <SuggestionDiff before={note.originalText} after={suggestion} />
      ) : (
        needsQuote &&
        original && <Quote label={currentText === undefined ? undefined : "Was"}>{original}</Quote>
      )}
      {currentText !== undefined && !(adds && currentText === note.text) && (
        <Quote label="Now">{currentText.slice(0, QUOTE_LENGTH)}</Quote>
      )}
    </>
  );
}

function ellipsis(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length)}…` : text;
}

function Quote({ label, children }: { label?: string; children: string }): ReactNode {
  return (
    <blockquote className="line-clamp-3 border-l-2 border-line-strong pl-2 whitespace-pre-line text-muted">
      {label && <span className="font-medium text-ink">{label}: </span>}
      {children}
    </blockquote>
  );
}

function SuggestionDiff({ before, after }: { before: string; after: string }): ReactNode {
  const marked = (code: string, mark: string): string => code.replace(/^/gm, `${mark} `);
  return (
    <pre className="overflow-hidden rounded-md font-mono text-xs/5 whitespace-pre-wrap *:block *:rounded-none *:px-2">
      <del className={clsx(REMOVED, "no-underline")}>{marked(before, "−")}</del>
      {after !== "" && <ins className={ADDED}>{marked(after, "+")}</ins>}
    </pre>
  );
}
