import { setImmediate } from "node:timers/promises";

const SLICE_MS = 5;

/** Runs `work` to its end, and lets other rooms in where it yields, if it is taking long. */
export async function paced<T>(work: Iterator<void, T>): Promise<T> {
  for (let since = performance.now(); ;) {
    const { done, value } = work.next();
    if (done) return value;
    if (performance.now() - since < SLICE_MS) continue;
    await setImmediate();
    since = performance.now();
  }
}
