import { type ComponentType, type ReactNode, useEffect } from "react";
import { createStore } from "@/lib/model/store";
import { toast } from "./toast";
import { useStore } from "./use-store";

export interface OnDemand<Props> {
  (props: Props & { fallback?: ReactNode }): ReactNode;
  preload: () => Promise<void>;
}

/**
 * A component whose code loads when it is first shown. Unlike `lazy`, it is not held back for
 * Suspense's 300 ms, and a load that fails offline does not take the page down with it.
 */
export function onDemand<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
): OnDemand<Props> {
  const loaded = createStore<ComponentType<Props> | null>(null);
  const preload = (): Promise<void> => load().then(loaded.set);

  function Component({ fallback, ...props }: Props & { fallback?: ReactNode }): ReactNode {
    const Loaded = useStore(loaded);
    useEffect(() => {
      preload().catch(() =>
        toast("Part of this page could not be loaded. Reload once you are online.", {
          failure: true,
        }),
      );
    }, []);
    return Loaded ? <Loaded {...(props as Props)} /> : fallback;
  }
  return Object.assign(Component, { preload });
}

const touched = new Promise<void>((resolve) => {
  for (const type of ["pointerover", "keydown"])
    globalThis.document?.addEventListener(type, () => resolve(), { once: true });
});

/** For what must be there at once, and offline too: loads it at the reader's first move. */
export function usePreload({ preload }: { preload: () => Promise<unknown> }): void {
  useEffect(() => {
    // Whatever goes wrong is reported when the part is needed.
    touched.then(preload).catch(() => {});
  }, [preload]);
}
