import type { Actor } from "@/lib/access/actor";
import { plural } from "@/lib/model/plural";
import { Problem } from "@/lib/model/problem";
import { changeReview } from "../change-review";
import { loadState } from "../read-state";
import type { Outcome } from "../review-state";
import { closeRound } from "./close-round";
import { recordLastVerdict, requireOpenRound, withVerdict } from "./give-verdict";
import { type DecisionReply, readDecision } from "./read-decision";
import { approvalsMissingIn } from "./round-rules";

interface NewDecision {
  id: string;
  version: number;
  outcome: Outcome;
  note?: string;
  previewHash?: string;
}

/** "Send to agent": closes the round without waiting for reviewers. It is the owner's verdict too. */
export async function sendDecision(actor: Actor, input: NewDecision): Promise<DecisionReply> {
  const { id, version, outcome, note, previewHash } = input;
  const decided = await changeReview(actor, "decide", id, async (review) => {
    await requireOpenRound(review, version);
    const verdict = outcome === "approved" ? "approve" : "request-changes";
    const tally = withVerdict(await loadState(review), actor, verdict, note);
    const missing = approvalsMissingIn(tally);
    if (outcome === "approved" && missing > 0)
      throw new Problem(
        "conflict",
        `This workspace requires ${plural(tally.requiredApprovals, "approval")} from people other than the owner. This round needs ${missing} more.`,
      );
    return [
      recordLastVerdict(review, tally),
      await closeRound(actor, review, tally, outcome, { previewHash }),
    ];
  });
  return readDecision(decided);
}
