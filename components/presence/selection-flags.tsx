import type { ReactNode } from "react";
import { overlaps, type Surface } from "../plan/surface";
import { useReview } from "../review/session";
import { authorLabel } from "../threads/byline";
import { authorColour } from "../ui/author-colour";
import { useStore } from "../ui/use-store";

/** Names on teammates' live selections, which are painted with the highlights. */
export function SelectionFlags({ surface }: { surface: Surface }): ReactNode {
  const { room, version } = useReview();
  const near = useStore(surface.near);

  return useStore(room.peers).map(({ author, selection, version: reading }, index) => {
    const visible = selection && reading === version && overlaps(selection, near);
    const box = visible && surface.map.toRange(selection)?.getClientRects()[0];
    if (!box) return null;
    const origin = surface.root.parentElement!.getBoundingClientRect();
    return (
      <span
        key={index}
        data-selection-of={author.id}
        style={{
          left: box.left - origin.left,
          top: box.top - origin.top,
          background: authorColour(author.slot),
        }}
        className="pointer-events-none absolute max-w-40 -translate-y-full truncate rounded-t rounded-br px-1 text-[11px]/4 font-medium text-on-accent select-none print:hidden"
      >
        {authorLabel(author)}
      </span>
    );
  });
}
