import { type ReactNode, useMemo } from "react";
import { onDemand, usePreload } from "../ui/on-demand";
import type { SourceRange } from "@/lib/model/placement";
import { useReview } from "../review/session";
import { useShortcuts } from "../review/shortcuts";
import { NOTE_TYPES } from "../threads/note-types";
import { useStore } from "../ui/use-store";
import { createAnnotator, PASSAGE_KEYS } from "./annotate";
import { BlockHandle } from "./block-handle";
import { editorMode } from "./editor-mode";
import { selectedRange, useSelection } from "./use-selection";
import type { Surface } from "./surface";
import { useCan } from "../review/use-can";

const SelectionToolbar = onDemand(
  async () => (await import("./selection-toolbar")).SelectionToolbar,
);

/** Turns selections, clicks on a block's handle and keys into notes. */
export function Annotating({ surface }: { surface: Surface }): ReactNode {
  const session = useReview();
  const annotator = useMemo(() => createAnnotator(session, surface), [session, surface]);
  const mode = useStore(editorMode);
  const labels = useStore(session.state, (state) => state.labels);
  const canComment = useCan("comment");
  const impliedType = mode === "redline" ? "DELETION" : "COMMENT";

  const selection = useSelection(surface, (range) => {
    if (canComment && mode !== "selection" && !session.placingId.get())
      annotator.note(impliedType, range);
  });

  usePreload(SelectionToolbar);

  /** A key acts on the selection or, in the plan, on the block that has the caret. */
  const onPassage = (act: (range: SourceRange) => void) => (): void => {
    const caret = document.activeElement === surface.root && getSelection()?.focusNode;
    const range = selectedRange(surface) ?? (caret && surface.map.blockAt(caret)?.range);
    if (range) (session.placingId.get() ? annotator.place : act)(range);
  };
  const shortcuts = [
    ...PASSAGE_KEYS.map(([type, key]) => ({
      key,
      label: NOTE_TYPES[type].label,
      run: onPassage((range) => annotator.note(type, range)),
    })),
    ...labels.slice(0, 9).map((label, index) => ({
      key: String(index + 1),
      label,
      run: onPassage((range) => annotator.label(label, range)),
    })),
  ];
  useShortcuts("On the selection", canComment ? shortcuts : []);

  if (!canComment) return null;
  return (
    <>
      {selection ? (
        <SelectionToolbar surface={surface} annotator={annotator} range={selection} />
      ) : (
        <BlockHandle
          surface={surface}
          deletes={mode === "redline"}
          onPick={(range) => annotator.note(impliedType, range)}
        />
      )}
    </>
  );
}
