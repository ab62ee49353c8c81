/** When a round closes, and how. */
import type { Outcome, Person, ReviewState } from "../review-state";

export type Tally = Pick<ReviewState, "owner" | "reviewers" | "verdicts" | "requiredApprovals">;

export function approvalsIn({ owner, verdicts }: Tally): number {
  return verdicts.filter(({ by, verdict }) => verdict === "approve" && by.id !== owner.id).length;
}

export function awaitedIn({ reviewers, verdicts }: Tally): Person[] {
  return reviewers.filter(({ id }) => !verdicts.some(({ by }) => by.id === id));
}

export function approvalsMissingIn(tally: Tally): number {
  return Math.max(0, tally.requiredApprovals - approvalsIn(tally));
}

/** Null while the round stays open. `ownerActs`: the owner's verdict is being given right now. */
export function outcomeOf(tally: Tally, ownerActs: boolean): Outcome | null {
  const owners = tally.verdicts.find(({ by }) => by.id === tally.owner.id)?.verdict;
  const approved = approvalsMissingIn(tally) === 0 ? "approved" : null;
  if (ownerActs && owners === "request-changes") return "changes-requested";
  if (ownerActs && approved) return approved;

  if (awaitedIn(tally).length > 0) return null;
  const objected = tally.verdicts.some(({ verdict }) => verdict === "request-changes");
  if (tally.reviewers.length > 0) return objected ? "changes-requested" : approved;
  // An owner's approval that came too early stands, unless someone objects meanwhile.
  return owners === "approve" && !objected ? approved : null;
}
