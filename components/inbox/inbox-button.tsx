"use client";

import { Inbox } from "lucide-react";
import type { ReactNode } from "react";
import { buttonClass } from "../ui/button";
import { useStore } from "../ui/use-store";
import { unread } from "./unread";

export function InboxButton(): ReactNode {
  const count = useStore(unread, (state) => state?.count ?? 0);
  return (
    <a href="/inbox" className={buttonClass("ghost")}>
      <Inbox size={15} />
      <span className="max-sm:sr-only">Inbox</span>
      {count > 0 && (
        <span className="min-w-4.5 rounded-full bg-accent px-1 text-center text-[11px]/4.5 text-on-accent">
          {count > 99 ? "99+" : count}
          <span className="sr-only"> unread</span>
        </span>
      )}
    </a>
  );
}
