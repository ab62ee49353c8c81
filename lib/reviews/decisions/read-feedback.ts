import type { Actor } from "@/lib/access/actor";
import { authorizeReview } from "@/lib/access/policy";
import { readEntries } from "@/lib/sync/entries";
import { digest } from "../digest";
import { loadState } from "../read-state";
import type { VerdictKind } from "../review-state";
import { withVerdict } from "./give-verdict";
import { gatherMaterial, writeFeedback } from "./material";

export interface Preview {
  feedback: string;
  /** The SHA-256 of `feedback`, in hex. A send that names it fails if the text has changed. */
  previewHash: string;
}

/** The feedback as it stands, or as it would with the verdict that the actor is about to give. */
export async function readFeedback(
  actor: Actor,
  { id, verdict, note }: { id: string; verdict?: VerdictKind; note?: string },
): Promise<Preview> {
  const { review } = await authorizeReview(actor, verdict ? "give-verdict" : "read", id);
  const [state, entries] = await Promise.all([loadState(review), readEntries(id)]);
  const { verdicts } = verdict ? withVerdict(state, actor, verdict, note) : state;
  const throughMember = actor.kind !== "agent";
  const material = await gatherMaterial(review, { entries, verdicts, throughMember });
  const feedback = await writeFeedback(review, material);
  return { feedback, previewHash: digest(feedback) };
}
