import { CircleCheck, CircleDot, Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "./badge";

const STATUSES = {
  open: { tone: "accent", icon: CircleDot, children: "In review" },
  approved: { tone: "success", icon: CircleCheck, children: "Approved" },
  "changes-requested": { tone: "warning", icon: Undo2, children: "Changes requested" },
} as const;

export function StatusBadge({ status }: { status: keyof typeof STATUSES }): ReactNode {
  return <Badge {...STATUSES[status]} />;
}
