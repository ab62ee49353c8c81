import { api } from "@/lib/api/client";
import { createStore, type Store } from "@/lib/model/store";
import type { Hunk } from "@/lib/patch/types";
import type { DiffFile, HunkBatch } from "@/lib/reviews/code/diff-file";
import { toastError } from "../ui/toast";

export interface HunkLoader {
  hunks: Store<ReadonlyMap<DiffFile, Hunk[]>>;
  load(file: DiffFile): void;
  /** Fetches ahead of the reader, so that scrolling and finding text rarely wait. */
  prefetch(): Promise<void>;
}

/** About 4 MB of code. The rest of a bigger diff is fetched as it comes into view. */
const PREFETCHED_BATCHES = 20;

export function createHunkLoader(
  view: { id: string; version: number; since: number | undefined },
  files: DiffFile[],
  first: HunkBatch,
): HunkLoader {
  const hunks = createStore<ReadonlyMap<DiffFile, Hunk[]>>(new Map());
  let queue = Promise.resolve();

  function take(batch: HunkBatch): void {
    const arrived = batch.map(({ index, hunks }) => [files[index]!, hunks] as const);
    hunks.set(new Map([...arrived, ...hunks.get()]));
  }
  take(first);

  /** One at a time, since a reply brings the files after the one that was asked for. */
  function fetchInTurn(file: DiffFile): Promise<void> {
    const fetched = queue.then(async () => {
      if (hunks.get().has(file)) return;
      const from = files.indexOf(file);
      take((await api("GET /reviews/:id/diff/hunks", { ...view, from })).batch);
    });
    queue = fetched.catch(() => {});
    return fetched;
  }

  let lastFailure = 0;
  return {
    hunks,
    load(file) {
      fetchInTurn(file).catch((error: unknown) => {
        // Every file in view fails at once.
        if (Date.now() - lastFailure > 5_000) toastError(error);
        lastFailure = Date.now();
      });
    },
    async prefetch() {
      for (let batch = 0; batch < PREFETCHED_BATCHES; batch++) {
        const next = files.find((file) => !file.fold && !hunks.get().has(file));
        if (next) await fetchInTurn(next);
      }
    },
  };
}
