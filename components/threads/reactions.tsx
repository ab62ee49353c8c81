import clsx from "clsx";
import type { ReactNode } from "react";
import type { Thread } from "@/lib/model/thread";
import { useReview } from "../review/session";
import { useCan } from "../review/use-can";
import { authorLabel } from "./byline";

export const REACTIONS = {
  "👍": "Agree",
  "👎": "Disagree",
  "👀": "Looking",
  "🎉": "Celebrate",
  "❤️": "Love it",
};

/** The reactions to one note or reply. Clicking one joins it, or takes one's own back. */
export function Reactions({ thread, target }: { thread: Thread; target: string }): ReactNode {
  const { me, discussion, writer } = useReview();
  const canReact = useCan("comment");
  const reactions = thread.reactions.filter((reaction) => reaction.target === target);
  if (reactions.length === 0) return null;

  return (
    <div className="flex flex-wrap gap-1">
      {[...new Set(reactions.map(({ emoji }) => emoji))].map((emoji) => {
        const authors = new Set(reactions.filter((r) => r.emoji === emoji).map((r) => r.author));
        const names = [...authors].map((id) => authorLabel(discussion.get().authors.get(id)));
        return (
          <button
            key={emoji}
            type="button"
            title={names.join(", ")}
            aria-pressed={authors.has(me.id)}
            disabled={!canReact}
            onClick={() => writer.toggleReaction(thread, target, emoji)}
            className={clsx(
              "h-6 rounded-full border px-2 text-xs",
              authors.has(me.id) ? "border-accent bg-accent-soft text-accent" : "text-muted",
            )}
          >
            {emoji} {authors.size}
          </button>
        );
      })}
    </div>
  );
}
