import { api } from "@/lib/api/client";
import type { ReviewSession } from "./session";

/** Records what the reader has seen, on arriving and on leaving, for the home page's unread marks. */
export function trackVisit({ id, version, me, room }: ReviewSession): () => void {
  const listening = new AbortController();
  // Nothing is lost if it fails: the review just stays unread.
  const record = (): void =>
    void api("POST /reviews/:id/seen", { id, version }, { keepalive: true }).catch(() => {});
  if (me.kind === "member") {
    void room.whenSaved().then(record);
    document.addEventListener("visibilitychange", record, listening);
  }
  return () => listening.abort();
}
