import type { Review } from "@/lib/db/rows";
import type { PlacedThread } from "@/lib/model/thread";
import { offload } from "@/lib/runtime/offload";
import { cachedEach } from "../cache";
import type { Location } from "../kinds/plan-tasks";
import { versionText } from "../version-text";

/** By thread id: the block and the lines of each thread that has a place in this plan. */
export async function locateThreads(
  review: Review,
  threads: PlacedThread[],
  version: number,
): Promise<Map<string, Location>> {
  if (review.kind !== "plan") return new Map();
  const ranges = threads.flatMap(({ id, placement }) =>
    placement && "start" in placement ? [{ id, start: placement.start, end: placement.end }] : [],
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
