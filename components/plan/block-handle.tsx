import { MessageSquarePlus, Strikethrough } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import type { SourceRange } from "@/lib/model/placement";
import { IconButton } from "../ui/button";
import type { Surface } from "./surface";

interface BlockHandleProps {
  surface: Surface;
  deletes: boolean;
  onPick: (range: SourceRange) => void;
}

/** A button beside the block under the pointer, to annotate all of it with one click. */
export function BlockHandle({
  surface: { root, map },
  deletes,
  onPick,
}: BlockHandleProps): ReactNode {
  const [block, setBlock] = useState<{ top: number; range: SourceRange } | null>(null);

  useEffect(() => {
    const listening = new AbortController();
    const frame = root.parentElement!;
    // A tap sends `mouseover` too.
    function onOver(event: MouseEvent): void {
      const found = event.buttons === 0 && map.blockAt(event.target as Node);
      if (!found) return;
      const top = found.element.getBoundingClientRect().top - frame.getBoundingClientRect().top;
      setBlock({ top, range: found.range });
    }
    root.addEventListener("mouseover", onOver, listening);
    frame.addEventListener("mouseleave", () => setBlock(null), listening);
    return () => listening.abort();
  }, [root, map]);

  return (
    block && (
      <IconButton
        icon={deletes ? Strikethrough : MessageSquarePlus}
        label={deletes ? "Delete this block" : "Comment on this block"}
        tabIndex={-1}
        style={{ top: block.top }}
        className="absolute right-0 select-none max-sm:-translate-y-full max-sm:border max-sm:bg-surface max-sm:shadow-float print:hidden"
        onMouseDown={(event) => event.preventDefault()}
        onClick={() => onPick(block.range)}
      />
    )
  );
}
