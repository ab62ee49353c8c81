import { useSyncExternalStore } from "react";
import type { Store } from "@/lib/model/store";

export function useStore<T>(store: Store<T>): T;
/** Renders again only when the selected part changes; `select` must not build a new object. */
export function useStore<T, Part>(store: Store<T>, select: (value: T) => Part): Part;
export function useStore<T>(store: Store<T>, select = (value: T): unknown => value): unknown {
  const read = (): unknown => select(store.get());
  return useSyncExternalStore(store.subscribe, read, read);
}
