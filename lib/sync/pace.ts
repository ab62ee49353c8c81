import { setImmediate } from "node:timers/promises";

const SLICE_MS = 5;

/** Runs `work` on each item, and lets other rooms in now and then if that takes long. */
export async function paced<T>(items: Iterable<T>, work: (item: T) => void): Promise<void> {
  let since = performance.now();
  for (const item of items) {
    work(item);
    if (performance.now() - since < SLICE_MS) continue;
    await setImmediate();
    since = performance.now();
  }
}
