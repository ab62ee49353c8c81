import { z } from "zod";
import type { ReviewAction } from "@/lib/access/policy";
import { ReviewKind } from "@/lib/model/document";

export const Outcome = z.enum(["approved", "changes-requested"]);
export type Outcome = z.infer<typeof Outcome>;

export const ReviewStatus = z.enum(["open", ...Outcome.options]);
export type ReviewStatus = z.infer<typeof ReviewStatus>;

export const VerdictKind = z.enum(["approve", "request-changes"]);
export type VerdictKind = z.infer<typeof VerdictKind>;

const Person = z.object({ id: z.string(), name: z.string() });
export type Person = z.infer<typeof Person>;

/** All that a review's page shows besides the text and the room. Times are in milliseconds. */
export const ReviewState = z.object({
  id: z.string(),
  title: z.string(),
  kind: ReviewKind,
  status: ReviewStatus,
  /** The newest version and round. */
  version: z.int(),
  round: z.int(),
  owner: Person,
  /** Oldest first. */
  versions: z.array(
    z.object({ number: z.int(), author: Person, createdAt: z.int(), erased: z.boolean() }),
  ),
  tags: z.array(z.string()),
  project: z.string().nullable(),
  branch: z.string().nullable(),
  archived: z.boolean(),
  restricted: z.boolean(),
  /** The workspace's one-click comments. */
  labels: z.array(z.string()),
  /** Who can be mentioned, and of those who can be asked to review. Empty for a guest. */
  people: z.array(Person.extend({ canReview: z.boolean() })),
  reviewers: z.array(Person),
  /** Those of the newest round, oldest first. */
  verdicts: z.array(
    z.object({ by: Person, verdict: VerdictKind, note: z.string().nullable(), at: z.int() }),
  ),
  /** Requested reviewers with no verdict yet, while the round is open. */
  waitingFor: z.array(Person),
  requiredApprovals: z.int(),
  /** Approvals in the newest round from people other than the owner. */
  approvals: z.int(),
  /** The newest decision. It belongs to an earlier round while `status` is open. */
  decision: z
    .object({
      outcome: Outcome,
      version: z.int(),
      round: z.int(),
      by: Person,
      at: z.int(),
      /** Ids of the notes and replies that it holds. */
      sent: z.array(z.string()),
      delivered: z.boolean(),
    })
    .nullable(),
  agentWaiting: z.boolean(),
  can: z.array(z.string() as z.ZodType<ReviewAction, ReviewAction>),
});
export type ReviewState = z.infer<typeof ReviewState>;
