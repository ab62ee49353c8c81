import { z } from "zod";
import { REVIEW_ACTIONS } from "@/lib/access/policy";
import { ReviewReply } from "../present-review";

const found = {
  /** The matching text with its surroundings, as plain text on one line. */
  snippet: z.string(),
  /** Opens the review at the match. */
  url: z.string(),
};

export const Hit = z.discriminatedUnion("in", [
  z.object({ in: z.literal("version"), version: z.int(), start: z.int(), end: z.int(), ...found }),
  z.object({ in: z.literal("comment"), threadId: z.string(), ...found }),
]);
export type Hit = z.infer<typeof Hit>;

/** A review as one person's list shows it. Times are in milliseconds. */
export const ListedReview = ReviewReply.omit({ content: true }).extend({
  owner: z.object({ id: z.string(), name: z.string() }),
  project: z.string().nullable(),
  branch: z.string().nullable(),
  tags: z.array(z.string()),
  restricted: z.boolean(),
  archived: z.boolean(),
  activityAt: z.int(),
  /** Someone else has acted since the caller last looked. */
  unread: z.boolean(),
  /** It needs the caller's verdict, or it is theirs and an agent is waiting. */
  waitingForMe: z.boolean(),
  agentWaiting: z.boolean(),
  can: z.array(z.enum(REVIEW_ACTIONS)),
  /** In a search, unless only the title matched. */
  hit: Hit.optional(),
});
export type ListedReview = z.infer<typeof ListedReview>;
