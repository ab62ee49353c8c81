"use client";

import type { LucideIcon } from "lucide-react";
import {
  cloneElement,
  type ComponentProps,
  type ReactElement,
  type ReactNode,
  useState,
} from "react";
import { onDemand, usePreload } from "./on-demand";

export interface MenuAction {
  label: string;
  onSelect: () => void;
  icon?: LucideIcon;
  /** Shown on the right: a key, a count or a date. */
  hint?: string;
  /** Makes it a ticked or unticked choice. */
  checked?: boolean;
  keepOpen?: boolean;
  danger?: boolean;
}

/** A false item is left out, and so is a group with no items. */
export interface MenuGroup {
  heading?: string;
  items: (MenuAction | false | undefined)[];
}

export interface MenuProps {
  trigger: ReactElement<ComponentProps<"button">>;
  /** A function, so that a closed menu costs nothing. */
  groups: () => MenuGroup[];
  align?: "start" | "end";
}

const LoadedMenu = onDemand(async () => (await import("./menu-loaded")).LoadedMenu);

/** Only its trigger until first opened, which keeps Radix out of a page's first view. */
export function Menu(props: MenuProps): ReactNode {
  usePreload(LoadedMenu);
  const [wanted, setWanted] = useState(false);
  const trigger = cloneElement(props.trigger, {
    "aria-haspopup": "menu",
    onClick: () => setWanted(true),
  });
  if (!wanted) return trigger;
  return <LoadedMenu {...props} fallback={trigger} />;
}
