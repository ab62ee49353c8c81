import type { ReactNode } from "react";
import { Logo } from "./logo";

/** The one bar on top of every page. It starts with the way home. */
export function TopBar({ children }: { children: ReactNode }): ReactNode {
  return (
    <header className="sticky top-0 z-30 flex h-bar items-center gap-2 border-b bg-canvas px-3 sm:px-4 print:hidden">
      <a href="/" aria-label="All reviews" title="All reviews" className="mr-1 shrink-0 rounded-md">
        <Logo />
      </a>
      {children}
    </header>
  );
}
