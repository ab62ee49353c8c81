import clsx from "clsx";
import type { ReactNode } from "react";
import { authorColour } from "./author-colour";

interface AvatarProps {
  name: string | null;
  /** In a review, the author's slot gives the colour. Elsewhere avatars are grey. */
  slot?: number;
  /** Agents are square, so that they differ from people by more than colour. */
  square?: boolean;
  size?: "small" | "medium";
}

/** Decorative: put the name beside it, or on its parent. */
export function Avatar({ name, slot, square, size = "medium" }: AvatarProps): ReactNode {
  const [initial = "?"] = name?.trim() ?? "";
  return (
    <span
      aria-hidden
      // Drawn by CSS, so that it is no part of the text of a button around it.
      data-initial={initial}
      style={{ background: slot ? authorColour(slot) : "var(--color-muted)" }}
      className={clsx(
        "inline-flex shrink-0 items-center justify-center font-semibold text-on-accent uppercase before:content-[attr(data-initial)]",
        square ? "rounded-md" : "rounded-full",
        size === "small" ? "size-5 text-[10px]" : "size-6.5 text-xs",
      )}
    />
  );
}
