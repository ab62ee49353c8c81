import type { PlacedThread } from "@/lib/model/thread";
import type { Target } from "@/lib/patch/lines";
import type { DiffFile } from "@/lib/reviews/code/diff-file";

export interface ArrangedThreads {
  byFile: ReadonlyMap<DiffFile, PlacedThread[]>;
  /** On the whole change. */
  general: PlacedThread[];
  /** Removed, unplaced, or on a file that this view does not have. */
  elsewhere: PlacedThread[];
}

export function targetOf({ note, placement }: PlacedThread): Target | undefined {
  if (!placement || !("filePath" in placement) || note.kind !== "code-annotation") return undefined;
  return { ...placement, scope: note.scope };
}

/** A list that has not changed since `last` keeps its identity, which spares its file a render. */
export function arrangeThreads(
  threads: PlacedThread[],
  files: DiffFile[],
  last?: ArrangedThreads,
): ArrangedThreads {
  const named = new Map([
    ...files.map((file) => [file.oldPath, file] as const),
    ...files.map((file) => [file.path, file] as const),
  ]);
  const byFile = new Map<DiffFile, PlacedThread[]>();
  const general: PlacedThread[] = [];
  const elsewhere: PlacedThread[] = [];

  for (const thread of threads) {
    const target = targetOf(thread);
    const file = target && named.get(target.filePath);
    if (!file) (thread.placement ? elsewhere : general).push(thread);
    else if (byFile.get(file)?.push(thread) === undefined) byFile.set(file, [thread]);
  }

  for (const [file, own] of byFile) {
    const before = last?.byFile.get(file);
    if (before?.length === own.length && own.every((thread, index) => thread === before[index])) {
      byFile.set(file, before);
    }
  }
  return { byFile, general, elsewhere };
}
