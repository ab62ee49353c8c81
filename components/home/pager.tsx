import { ChevronLeft, ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import type { Browsing } from "./filters";

interface PagerProps {
  browsing: Browsing;
  /** False while a page is on its way. */
  nextCursor: string | null | false;
}

export function Pager({ browsing, nextCursor }: PagerProps): ReactNode {
  const { filters, older, newer } = browsing;
  if (!filters.cursor && nextCursor === null) return null;
  function turn(go: () => void): void {
    go();
    scrollTo({ top: 0 });
  }
  return (
    <nav aria-label="Pages" className="flex justify-center gap-2">
      <Button icon={ChevronLeft} disabled={!filters.cursor} onClick={() => turn(newer)}>
        Newer
      </Button>
      <Button
        disabled={nextCursor === null}
        onClick={() => nextCursor && turn(() => older(nextCursor))}
      >
        Older <ChevronRight size={15} />
      </Button>
    </nav>
  );
}
