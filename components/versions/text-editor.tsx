import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { markdown, markdownLanguage } from "@codemirror/lang-markdown";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { EditorState } from "@codemirror/state";
import { EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { type ReactNode, useEffect, useEffectEvent, useRef } from "react";
import { lineEndOf } from "@/lib/markdown/parse/source-lines";
import type { ReviewKind } from "@/lib/model/document";

const THEME = EditorView.theme({
  "&": { height: "100%" },
  "&.cm-focused, .cm-content": { outline: "none" },
  ".cm-scroller": {
    fontFamily: "var(--font-mono)",
    fontVariantLigatures: "none",
    lineHeight: "1.6",
  },
  ".cm-content": { padding: "0.6rem 0.5rem 0.6rem 0", caretColor: "var(--color-ink)" },
  ".cm-gutters": { border: "none", background: "none", color: "var(--color-muted)" },
  ".cm-lineNumbers .cm-gutterElement": { padding: "0 0.5rem 0 0.75rem" },
  ".cm-placeholder": { color: "var(--color-muted)" },
});

const MARKDOWN = [
  markdown({
    base: markdownLanguage,
    // Front matter would look like one long underlined heading.
    extensions: { remove: ["SetextHeading"] },
    completeHTMLTags: false,
    pasteURLAsLink: false,
  }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: [tags.heading, tags.strong], fontWeight: "700" },
      { tag: tags.emphasis, fontStyle: "italic" },
      { tag: tags.strikethrough, textDecoration: "line-through" },
      { tag: [tags.link, tags.url], color: "var(--color-accent)" },
      { tag: tags.monospace, color: "var(--color-success)" },
      { tag: [tags.processingInstruction, tags.labelName], color: "var(--color-muted)" },
    ]),
  ),
];

interface TextEditorProps {
  kind: ReviewKind;
  /** A new object starts the editor again. */
  initial: { text: string };
  /** Gets a way to read the text, since a long one is not worth joining at each key. */
  onChange: (read: () => string) => void;
  onSubmit: () => void;
}

export function TextEditor({ kind, initial, onChange, onSubmit }: TextEditorProps): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  const changed = useEffectEvent(onChange);
  const submitted = useEffectEvent(onSubmit);

  useEffect(() => {
    // A plan keeps its kind of line end. In a diff, a carriage return is part of the line.
    const lineEnd = kind === "plan" ? lineEndOf(initial.text) : "\n";
    const view = new EditorView({
      parent: frame.current!,
      doc: initial.text,
      extensions: [
        keymap.of([{ key: "Mod-Enter", run: () => (submitted(), true) }]),
        keymap.of([...defaultKeymap, ...historyKeymap]),
        kind === "plan" ? MARKDOWN : EditorState.lineSeparator.of("\n"),
        history(),
        lineNumbers(),
        placeholder(kind === "plan" ? "Paste the new plan" : "Paste the new diff"),
        THEME,
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({
          "aria-label": kind === "plan" ? "Markdown" : "Diff",
          tabindex: "0",
        }),
        // A dropped file is to replace the text, which is the dialog's job.
        EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
        EditorView.updateListener.of(({ docChanged, state: { doc } }) => {
          if (docChanged) changed(() => doc.sliceString(0, doc.length, lineEnd));
        }),
      ],
    });
    view.focus();
    return () => view.destroy();
  }, [kind, initial]);

  return (
    <div
      ref={frame}
      className="h-[56dvh] min-h-40 overflow-hidden rounded-lg border border-line-strong text-[13px] focus-within:border-accent pointer-coarse:text-base"
    />
  );
}
