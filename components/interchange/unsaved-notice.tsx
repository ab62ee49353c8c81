import { type ReactNode, useEffect } from "react";
import { useReview } from "../review/session";
import { Notice } from "../ui/notice";
import { useStore } from "../ui/use-store";

/** For whatever the server writes from the notes that it has. */
export function UnsavedNotice({ onSaved }: { onSaved?: () => void }): ReactNode {
  const { status } = useReview().room;
  useEffect(
    () => status.subscribe(() => status.get() === "saved" && onSaved?.()),
    [status, onSaved],
  );
  if (useStore(status) === "saved") return null;
  return <Notice tone="warning">Notes that are not saved yet are left out.</Notice>;
}
