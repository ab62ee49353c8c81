import { useSyncExternalStore } from "react";

/** A link's secret is its fragment, less any punctuation that came along when it was copied. */
export function linkSecret(): string {
  return /^#([\w-]*)/.exec(location.hash)?.[1] ?? "";
}

function subscribe(listener: () => void): () => void {
  addEventListener("hashchange", listener);
  return () => removeEventListener("hashchange", listener);
}

/** Undefined on the server, which never sees a fragment. */
export function useLinkSecret(): string | undefined {
  return useSyncExternalStore(subscribe, linkSecret, () => undefined);
}
