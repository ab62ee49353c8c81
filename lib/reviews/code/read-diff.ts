import type { Actor } from "@/lib/access/actor";
import { Problem } from "@/lib/model/problem";
import type { Target } from "@/lib/patch/lines";
import { offload } from "@/lib/runtime/offload";
import { requireContent } from "../version-text";
import type { DiffFile, HunkBatch } from "./diff-file";
import { authorizeDiff, type Listing, listingOf, type OfDiff } from "./listing";

type OfView = OfDiff & { since?: number };

/** In characters of JSON. The first is small, as the page waits for it. */
const BATCH = { first: 48_000, later: 200_000 };

/** Every file's name, and the lines of the first few. `at` is an offset to find in the patch. */
export async function readDiff(
  actor: Actor,
  input: OfView & { at?: number },
): Promise<{ files: DiffFile[]; batch: HunkBatch; found?: Target }> {
  const { review, version } = await authorizeDiff(actor, "read", input);
  const listing = await listingOf(review, version, input.since);
  const found =
    input.at === undefined
      ? undefined
      : await offload("lineAtOffset", await requireContent(review, version), input.at);
  return { files: listing.files, batch: unfoldedFrom(listing, 0, BATCH.first), found };
}

/** The lines of one file and, unless it is folded, of some of the unfolded files after it. */
export async function readHunks(
  actor: Actor,
  input: OfView & { from: number },
): Promise<HunkBatch> {
  const { review, version } = await authorizeDiff(actor, "read", input);
  const listing = await listingOf(review, version, input.since);
  const file = listing.files[input.from];
  if (!file) throw new Problem("not-found", `The diff has no file at index ${input.from}.`);
  return file.fold
    ? [hunksAt(listing, input.from)]
    : unfoldedFrom(listing, input.from, BATCH.later);
}

function unfoldedFrom(listing: Listing, from: number, budget: number): HunkBatch {
  const batch: HunkBatch = [];
  for (let index = from; index < listing.files.length && budget > 0; index++) {
    if (listing.files[index]!.fold) continue;
    batch.push(hunksAt(listing, index));
    budget -= listing.hunks[index]!.length;
  }
  return batch;
}

function hunksAt({ hunks }: Listing, index: number): HunkBatch[number] {
  return { index, hunks: JSON.parse(hunks[index]!) as HunkBatch[number]["hunks"] };
}
