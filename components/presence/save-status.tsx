import clsx from "clsx";
import { Ban, Check, CloudOff, CloudUpload, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import type { SaveStatus as Status } from "@/lib/sync/client/types";
import { useReview } from "../review/session";
import { useStore } from "../ui/use-store";

const STATUSES: Record<Status, { label: string; icon: LucideIcon; worry?: string }> = {
  connecting: { label: "Connecting…", icon: CloudUpload },
  saving: { label: "Saving…", icon: CloudUpload },
  saved: { label: "Saved", icon: Check },
  delayed: {
    label: "Not saved yet",
    icon: CloudUpload,
    worry: "The server cannot reach its database. This browser keeps your notes until it can.",
  },
  offline: {
    label: "Offline",
    icon: CloudOff,
    worry: "This browser keeps your notes, and sends them when the server is back in reach.",
  },
  "shut-out": { label: "No access", icon: Ban, worry: "Your access to this review has ended." },
};

export function SaveStatus(): ReactNode {
  const status = useStore(useReview().room.status);
  const { label, icon: Icon, worry } = STATUSES[status];
  return (
    <span
      role="status"
      // Only trouble is worth interrupting a screen reader for.
      aria-live={worry ? "polite" : "off"}
      data-save-status={status}
      title={worry}
      className={clsx(
        "flex shrink-0 items-center gap-1 px-1 text-xs whitespace-nowrap",
        worry ? "font-medium text-warning" : "text-muted",
      )}
    >
      <Icon size={14} />
      <span className={clsx(!worry && "max-sm:sr-only")}>{label}</span>
    </span>
  );
}
