import type { Actor } from "@/lib/access/actor";
import type { Review } from "@/lib/db/rows";
import { Problem } from "@/lib/model/problem";
import { offload } from "@/lib/runtime/offload";
import { SharedText, type Text } from "@/lib/runtime/shared-text";
import { type Change, changeReview, newRound } from "./change-review";
import { hasReadRequestForChanges } from "./decisions/delivery";
import { reopening } from "./decisions/reopen-round";
import type { Description } from "./describe-text";
import { insertVersion } from "./insert-version";
import { keepNewest, versionText } from "./version-text";

export interface NewVersion {
  id: string;
  content: Text;
  /** The version that the text was written from. */
  baseVersion?: number;
  /** How many notes' edits made it. */
  acceptedEdits?: number;
}

export interface Submission {
  review: Review;
  /** False when the text was there already. */
  created: boolean;
}

export async function addVersion(actor: Actor, input: NewVersion): Promise<Submission> {
  const { id, baseVersion, acceptedEdits } = input;
  const content = SharedText.from(input.content);
  let description: Description | undefined;
  let created = false;

  const review = await changeReview(actor, "add-version", id, async (review) => {
    if (baseVersion !== undefined) requireNewest(review, baseVersion);
    const newest = await versionText(review);
    created = newest.erased || !newest.content.equals(content);
    if (!created) return resubmission(review);

    const described = (description ??= await offload("describeText", content, review.kind));
    const version = review.version + 1;
    return [
      {
        write: (tx) =>
          insertVersion(tx, actor, { reviewId: id, number: version, content }, described),
        events: [{ type: "version.added", detail: { version, acceptedEdits } }],
      },
      newRound(review, version),
    ];
  });
  if (created && description) await keepNewest(review, content, description);
  return { review, created };
}

/** An agent may answer a request for changes without editing, once it has read that request. */
async function resubmission(review: Review): Promise<Change[]> {
  const answered = await hasReadRequestForChanges(review);
  return answered ? [reopening(review, { resubmitted: true })] : [];
}

export function requireNewest(review: Review, version: number): void {
  if (version === review.version) return;
  throw new Problem(
    "conflict",
    `This is based on version ${version}, but the review is now at version ${review.version}. Read that one first.`,
  );
}
