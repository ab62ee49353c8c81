import { Crosshair, Tag } from "lucide-react";
import { Popover } from "radix-ui";
import { type ReactNode, useState } from "react";
import type { SourceRange } from "@/lib/model/placement";
import { useReview } from "../review/session";
import { NOTE_TYPES } from "../threads/note-types";
import { Button, IconButton } from "../ui/button";
import { useMedia } from "../ui/use-media";
import { useStore } from "../ui/use-store";
import { type Annotator, PASSAGE_KEYS } from "./annotate";
import type { Surface } from "./surface";

interface SelectionToolbarProps {
  surface: Surface;
  annotator: Annotator;
  range: SourceRange;
}

export function SelectionToolbar({ surface, annotator, range }: SelectionToolbarProps): ReactNode {
  const { state, placingId } = useReview();
  const labels = useStore(state, (review) => review.labels);
  const placing = useStore(placingId);
  const [showLabels, setShowLabels] = useState(false);
  // A phone's own copy menu takes the space above a selection, and its handles some below.
  const touch = useMedia("(pointer: coarse)");
  const anchor = { getBoundingClientRect: () => visiblePart(surface.map.toRange(range)) };

  return (
    <Popover.Root open>
      <Popover.Anchor virtualRef={{ current: anchor }} />
      <Popover.Portal>
        <Popover.Content
          role="toolbar"
          aria-label="Annotate the selection"
          side={touch ? "bottom" : "top"}
          sideOffset={touch ? 28 : 8}
          collisionPadding={{ top: 60, bottom: 8, left: 4, right: 4 }}
          // The selection must outlive the toolbar's arrival and a press on it.
          onOpenAutoFocus={(event) => event.preventDefault()}
          onCloseAutoFocus={(event) => event.preventDefault()}
          onMouseDown={(event) => event.preventDefault()}
          onEscapeKeyDown={() => getSelection()?.collapseToEnd()}
          className="z-20 flex w-min flex-col rounded-lg border bg-surface p-0.5 shadow-float outline-none select-none print:hidden"
        >
          {placing ? (
            <Button
              variant="ghost"
              size="small"
              icon={Crosshair}
              onClick={() => annotator.place(range)}
            >
              Place the note here
            </Button>
          ) : (
            <div className="flex">
              {PASSAGE_KEYS.map(([type, key]) => (
                <Button
                  key={type}
                  variant="ghost"
                  size="small"
                  icon={NOTE_TYPES[type].icon}
                  title={`${NOTE_TYPES[type].label} (${key.toUpperCase()})`}
                  className="text-ink! max-sm:px-1.5"
                  onClick={() => annotator.note(type, range)}
                >
                  {NOTE_TYPES[type].label}
                </Button>
              ))}
              {labels.length > 0 && (
                <IconButton
                  icon={Tag}
                  label="Labels"
                  aria-expanded={showLabels}
                  onClick={() => setShowLabels(!showLabels)}
                />
              )}
            </div>
          )}
          {showLabels && (
            <div className="flex flex-wrap gap-1 border-t p-1.5">
              {labels.map((label) => (
                <Button key={label} size="small" onClick={() => annotator.label(label, range)}>
                  {label}
                </Button>
              ))}
            </div>
          )}
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}

/** A selection taller than the window would otherwise put the toolbar off screen. */
function visiblePart(range: Range | null): DOMRect {
  const { left, width, top, bottom } = range?.getBoundingClientRect() ?? new DOMRect();
  if (bottom < 0 || top > innerHeight) return new DOMRect(left, top, width, bottom - top);
  const from = Math.max(top, Math.min(110, bottom));
  return new DOMRect(left, from, width, Math.max(0, Math.min(bottom, innerHeight - 140) - from));
}
