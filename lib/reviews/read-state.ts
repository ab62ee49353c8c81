import type { Actor } from "@/lib/access/actor";
import { audienceOf } from "@/lib/access/audience";
import { authorizeReview, type ReviewAccess } from "@/lib/access/policy";
import { pool } from "@/lib/db/client";
import type { Review } from "@/lib/db/rows";
import { approvalsIn, awaitedIn } from "./decisions/round-rules";
import type { ReviewState } from "./review-state";

type Stored = Pick<
  ReviewState,
  "owner" | "labels" | "requiredApprovals" | "versions" | "verdicts" | "decision"
> & { reviewerIds: string[] };

const person = (id: string, name: string): string =>
  `json_build_object('id', ${id}, 'name', ${name})`;
const millis = (time: string): string => `(extract(epoch FROM ${time}) * 1000)::bigint`;

/** One round trip, in the shape of the reply. */
const STORED = `
  SELECT ${person("o.id", "o.name")} AS owner, w.labels, w."requiredApprovals",
    ARRAY(SELECT "userId" FROM "Reviewer" WHERE "reviewId" = r.id) AS "reviewerIds",
    (SELECT json_agg(json_build_object(
        'number', v.number, 'author', ${person('v."authorId"', 'v."authorName"')},
        'createdAt', ${millis('v."createdAt"')}, 'erased', v."erasedAt" IS NOT NULL) ORDER BY v.number)
     FROM "Version" v WHERE v."reviewId" = r.id AND v.number <= $2) AS versions,
    (SELECT coalesce(json_agg(json_build_object(
        'by', ${person("u.id", "u.name")}, 'note', v.note, 'at', ${millis('v."createdAt"')},
        'verdict', CASE WHEN v.approve THEN 'approve' ELSE 'request-changes' END)
        ORDER BY v."createdAt", u.id), '[]')
     FROM "Verdict" v JOIN "User" u ON u.id = v."userId"
     WHERE v."reviewId" = r.id AND v."roundNumber" = $3) AS verdicts,
    (SELECT json_build_object(
        'outcome', CASE WHEN d.approved THEN 'approved' ELSE 'changes-requested' END,
        'version', n.version, 'round', n.number, 'by', ${person('d."deciderId"', 'd."deciderName"')},
        'at', ${millis('d."createdAt"')}, 'sent', d.sent, 'delivered', d."deliveredAt" IS NOT NULL)
     FROM "Decision" d JOIN "Round" n ON n."reviewId" = r.id AND n.number = d."roundNumber"
     WHERE d."reviewId" = r.id ORDER BY d."roundNumber" DESC LIMIT 1) AS decision
  FROM "Review" r JOIN "Workspace" w ON w.id = r."workspaceId" JOIN "User" o ON o.id = r."ownerId"
  WHERE r.id = $1`;

export async function readState(actor: Actor, { id }: { id: string }): Promise<ReviewState> {
  return stateFor(actor, await authorizeReview(actor, "read", id));
}

export async function stateFor(
  actor: Actor,
  { review, allowed }: ReviewAccess,
): Promise<ReviewState> {
  const state = { ...(await loadState(review)), can: allowed };
  if (actor.kind !== "guest") return state;
  return { ...state, people: [], tags: [], project: null, branch: null };
}

export async function loadState(review: Review): Promise<Omit<ReviewState, "can">> {
  const { id, version, round } = review;
  const [{ rows }, audience] = await Promise.all([
    pool().query<Stored>(STORED, [id, version, round]),
    audienceOf(review),
  ]);
  const { reviewerIds, ...stored } = rows[0]!;
  // An open round neither waits for nor counts someone who has lost the right to give a verdict.
  const judges = audience.filter(({ role }) => role !== "viewer");
  const reviewers = judges
    .filter(({ id }) => reviewerIds.includes(id))
    .map(({ id, name }) => ({ id, name }));
  const verdicts = stored.verdicts.filter(
    ({ by }) => review.status !== "open" || judges.some(({ id }) => id === by.id),
  );
  const tally = { ...stored, reviewers, verdicts };

  return {
    id,
    title: review.title,
    kind: review.kind,
    status: review.status,
    version,
    round,
    tags: [...review.tags],
    project: review.project,
    branch: review.branch,
    restricted: review.restricted,
    archived: review.archivedAt !== null,
    ...tally,
    people: audience.map(({ id, name, role }) => ({ id, name, canReview: role !== "viewer" })),
    waitingFor: review.status === "open" ? awaitedIn(tally) : [],
    approvals: approvalsIn(tally),
    agentWaiting: isAgentWaiting(review),
  };
}

export function isAgentWaiting({ agentWaitingUntil }: Review): boolean {
  return agentWaitingUntil !== null && agentWaitingUntil > new Date();
}
