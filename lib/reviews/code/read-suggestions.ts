import type { Actor } from "@/lib/access/actor";
import { toDiscussion } from "@/lib/model/thread";
import { pendingSuggestion } from "@/lib/patch/pending-suggestion";
import { offload } from "@/lib/runtime/offload";
import { readEntriesFor } from "../guest-text";
import { placeThreads } from "../placed-threads";
import { requireContent } from "../version-text";
import { authorizeDiff, type OfDiff } from "./listing";
import { wholeFilesOf } from "./whole-files";

/** The accepted suggestions as a patch for `git apply`; empty when there are none. */
export async function readSuggestions(actor: Actor, input: OfDiff): Promise<string> {
  const { review, version } = await authorizeDiff(actor, "read", input);
  const { threads } = toDiscussion(await readEntriesFor(actor, review.id));
  const accepted = threads.filter(({ state }) => state?.accepted);
  const placed = await placeThreads(review, accepted, version);
  const suggestions = placed.flatMap((thread) => pendingSuggestion(thread) ?? []);

  const paths = suggestions.map(({ filePath }) => filePath);
  const wholeFiles = await wholeFilesOf(review, version, paths);
  const content = await requireContent(review, version);
  return offload("writeSuggestionsPatch", content, suggestions, wholeFiles);
}
