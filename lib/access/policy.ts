/** Who may do what. Every page, route, MCP tool and socket asks here. */
import sql, { type Sql } from "sql-template-tag";
import type { Review, Role } from "@/lib/db/rows";
import { Problem } from "@/lib/model/problem";
import type { Actor, UserActor } from "./actor";
import { openToSql, roleIn, standingTowards, type Standing } from "./standing";

interface Rule {
  /** `owner` is the admin or member who created the review. */
  who: (Standing | "owner")[];
  /** An agent may too, wherever the person whom it acts for may. */
  agents?: true;
  /** Completes "… can" in a refusal. */
  to: string;
}

const WRITERS: Rule["who"] = ["admin", "member"];
const MEMBERS: Rule["who"] = [...WRITERS, "viewer"];
const READERS: Rule["who"] = [...MEMBERS, "commenting-guest", "reading-guest"];

const REVIEW_RULES = {
  read: { who: READERS, agents: true, to: "read a review" },
  // A room sends everything, and an agent may not have guests' text until a member passes it on.
  connect: { who: READERS, to: "open a review's live connection" },
  comment: { who: [...WRITERS, "commenting-guest"], agents: true, to: "comment" },
  import: { who: WRITERS, agents: true, to: "import notes" },
  "add-version": { who: WRITERS, agents: true, to: "add a version" },
  resolve: { who: WRITERS, to: "resolve, reopen or place a thread" },
  organise: { who: WRITERS, to: "rename, tag or archive a review, or request reviewers" },
  "give-verdict": { who: WRITERS, to: "give a verdict" },
  decide: { who: ["owner"], to: "send a decision, reopen a round or accept edits" },
  "manage-access": { who: ["owner", "admin"], to: "change who sees a review" },
  delete: { who: ["owner", "admin"], to: "delete or restore a review" },
  erase: { who: ["admin"], to: "erase text" },
} satisfies Record<string, Rule>;

const WORKSPACE_RULES = {
  "list-reviews": { who: MEMBERS, agents: true, to: "list reviews" },
  "create-review": { who: WRITERS, agents: true, to: "create a review" },
  view: { who: MEMBERS, to: "see the workspace's people and settings" },
  "keep-tokens": { who: MEMBERS, to: "make, list or revoke tokens" },
  leave: { who: MEMBERS, to: "leave the workspace" },
  invite: { who: ["admin"], to: "manage invitations" },
  manage: { who: ["admin"], to: "change the workspace's people or settings" },
} satisfies Record<string, Rule>;

export type ReviewAction = keyof typeof REVIEW_RULES;
export type WorkspaceAction = keyof typeof WORKSPACE_RULES;

export const REVIEW_ACTIONS = Object.keys(REVIEW_RULES) as [ReviewAction, ...ReviewAction[]];

export interface ReviewAccess {
  review: Review;
  can: (action: ReviewAction) => boolean;
  allowed: ReviewAction[];
}

/** A review that the actor may not see is not found. So is one in the bin, unless `binned`. */
export async function authorizeReview(
  actor: Actor,
  action: ReviewAction,
  reviewId: string,
  { binned = false } = {},
): Promise<ReviewAccess> {
  const found = await standingTowards(actor, reviewId);
  if (found === "revoked")
    throw new Problem("unauthenticated", "Your sign-in, token or guest link has ended.");
  if (found === "unseen" || (found.review.deletedAt && !binned))
    throw new Problem("not-found", "There is no such review, or you have no access to it.");

  const { review, standing } = found;
  const allowed = allowedActions(actor, standing, review);
  if (!allowed.includes(action)) throw refusal(REVIEW_RULES[action], actor, standing);
  return { review, can: (wanted) => allowed.includes(wanted), allowed };
}

/** What the actor may do with a review that they are known to see. */
export function allowedActions(
  actor: Actor,
  standing: Standing,
  review: { ownerId: string },
): ReviewAction[] {
  const owns = actor.kind !== "guest" && actor.userId === review.ownerId && standing !== "viewer";
  const standings: Rule["who"] = owns ? [standing, "owner"] : [standing];
  return REVIEW_ACTIONS.filter((action) => permits(REVIEW_RULES[action], actor, standings));
}

export async function canSee(actor: Actor, reviewId: string): Promise<boolean> {
  return typeof (await standingTowards(actor, reviewId)) === "object";
}

/** Judges the actor in their token's workspace, or in the one that their browser has open. */
export async function authorizeWorkspace(
  actor: Actor,
  action: WorkspaceAction,
): Promise<{ workspaceId: string; userId: string; role: Role }> {
  const { workspaceId, userId } = memberOf(actor);
  const role = await roleIn(workspaceId, userId);
  if (!role) throw new Problem("forbidden", "You are no longer a member of this workspace.");
  if (!permits(WORKSPACE_RULES[action], actor, [role]))
    throw refusal(WORKSPACE_RULES[action], actor, role);
  return { workspaceId, userId, role };
}

/** What reaches beyond one workspace needs a browser's sign-in: a token belongs to just one. */
export function authorizeAccount(actor: Actor): UserActor {
  if (actor.kind === "user" && actor.credential.kind === "sign-in") return actor;
  throw new Problem("forbidden", "Sign in with a browser to do this: a token or link cannot.");
}

export function authorizeOperator(actor: Actor): UserActor {
  const user = authorizeAccount(actor);
  if (user.operator) return user;
  throw new Problem("forbidden", "Only an operator of this server can do this.");
}

/** The reviews `"Review" r` of the actor's workspace that they may see, those in the bin included. */
export function visibleReviewsSql(actor: Actor): Sql {
  const { workspaceId, userId } = memberOf(actor);
  return sql`(r."workspaceId" = ${workspaceId} AND ${openToSql(sql`${userId}`)})`;
}

function memberOf(actor: Actor): { workspaceId: string; userId: string } {
  if (actor.kind === "guest")
    throw new Problem("forbidden", "A guest link opens one review and nothing else.");
  if (!actor.workspaceId)
    throw new Problem("forbidden", "You are in no workspace. Ask an admin for an invitation.");
  return { workspaceId: actor.workspaceId, userId: actor.userId };
}

function permits(rule: Rule, actor: Actor, standings: Rule["who"]): boolean {
  if (actor.kind === "agent" && !rule.agents) return false;
  return standings.some((standing) => rule.who.includes(standing));
}

const NAMES: Record<Rule["who"][number], string> = {
  owner: "the review's owner",
  admin: "admins",
  member: "members",
  viewer: "viewers",
  "commenting-guest": "guests with a link for commenting",
  "reading-guest": "guests with a link for reading",
};

function refusal(rule: Rule, actor: Actor, standing: Standing): Problem {
  if (actor.kind === "agent" && !rule.agents)
    return new Problem("forbidden", `An agent's token cannot ${rule.to}.`);
  const allowed = new Intl.ListFormat("en-GB").format(rule.who.map((who) => NAMES[who]));
  return new Problem("forbidden", `Only ${allowed} can ${rule.to}; ${NAMES[standing]} cannot.`);
}
