import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

interface EmptyStateProps {
  icon: LucideIcon;
  title: string;
  /** What to do next. */
  children: ReactNode;
}

export function EmptyState({ icon: Icon, title, children }: EmptyStateProps): ReactNode {
  return (
    <div className="flex flex-col items-center gap-1 px-4 py-10 text-center">
      <Icon size={22} strokeWidth={1.5} className="mb-1 text-muted" />
      <p className="font-medium">{title}</p>
      <div className="max-w-sm text-[13px] text-muted">{children}</div>
    </div>
  );
}
