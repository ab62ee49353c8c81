import { LoaderCircle } from "lucide-react";
import type { ReactNode } from "react";

export function Spinner(): ReactNode {
  return <LoaderCircle size={15} className="shrink-0 motion-safe:animate-spin" />;
}

export function Loading({ children = "Loading…" }: { children?: ReactNode }): ReactNode {
  return (
    <p role="status" className="flex items-center justify-center gap-2 py-10 text-muted">
      <Spinner /> {children}
    </p>
  );
}
