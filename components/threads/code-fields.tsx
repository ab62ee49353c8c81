import type { ReactNode } from "react";
import type { CodeAnnotationType } from "@/lib/model/code-annotation";
import type { CodeAnnotationEntry } from "@/lib/model/entry";
import { Textarea } from "../ui/field";
import { Segmented } from "../ui/segmented";
import { NOTE_TYPES } from "./note-types";

interface CodeFieldsProps {
  draft: CodeAnnotationEntry;
  onChange: (patch: Partial<CodeAnnotationEntry>) => void;
  onSubmit: () => void;
}

/** The part of the composer that only a note on code has. */
export function CodeFields({ draft, onChange, onSubmit }: CodeFieldsProps): ReactNode {
  // A suggestion replaces lines that the change leaves in the file.
  const canSuggest = draft.side === "new" && draft.scope !== "file";
  const types: CodeAnnotationType[] = canSuggest
    ? ["comment", "suggestion", "concern"]
    : ["comment", "concern"];
  return (
    <>
      <Segmented
        label="Kind of note"
        value={draft.type}
        options={types.map((value) => ({ value, label: NOTE_TYPES[value].label }))}
        onChange={(type) =>
          onChange({ type, suggestedCode: type === "suggestion" ? draft.originalText : undefined })
        }
      />
      {draft.type === "suggestion" && (
        <Textarea
          aria-label="Suggested code"
          spellCheck={false}
          wrap="off"
          value={draft.suggestedCode}
          onChange={(event) => onChange({ suggestedCode: event.target.value })}
          onKeyDown={(event) =>
            event.key === "Enter" && (event.ctrlKey || event.metaKey) && onSubmit()
          }
          className="field-sizing-content max-h-80 font-mono text-xs!"
        />
      )}
    </>
  );
}
