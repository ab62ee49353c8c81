import type { Review } from "@/lib/db/generated/client";
import type { SourceRange } from "@/lib/model/placement";
import type { PlacedThread } from "@/lib/model/thread";
import { offload } from "@/lib/runtime/offload";
import { cachedEach } from "../cache";
import type { Location } from "../kinds/plan-tasks";
import { versionText } from "../version-text";

export const NOWHERE: Location = { blockId: "", startOffset: 0, endOffset: 0 };

/** By thread id: the block and the lines of each thread that has a place in this plan. */
export async function locateThreads(
  review: Review,
  threads: PlacedThread[],
  version: number,
): Promise<Map<string, Location>> {
  const ranges = threads.flatMap(({ id, placement }): (SourceRange & { id: string })[] =>
    review.kind === "plan" && placement && "start" in placement ? [{ ...placement, id }] : [],
  );
  const locations = await cachedEach(
    review,
    ranges,
    ({ start, end }) => `location/${version}/${start}-${end}`,
    async (missing) =>
      offload("locateRanges", (await versionText(review, version)).content, missing),
  );
  return new Map(ranges.map(({ id }, index) => [id, locations[index]!]));
}
