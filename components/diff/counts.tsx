import type { ReactNode } from "react";

export function Counts({ added, deleted }: { added: number; deleted: number }): ReactNode {
  return (
    <span className="flex shrink-0 gap-1.5 text-xs tabular-nums empty:hidden">
      {added > 0 && <span className="text-success">+{added.toLocaleString("en")}</span>}
      {deleted > 0 && <span className="text-danger">−{deleted.toLocaleString("en")}</span>}
    </span>
  );
}
