import { databaseEpoch } from "@/lib/db/settings";
import type { AuthorIdentity } from "@/lib/model/entry";
import type { RoomTicket } from "./client/types";
import { admitAuthor } from "./entries";

/** What a page or a script needs to write in a room. It grants nothing: the socket asks the policy. */
export async function issueTicket(reviewId: string, identity: AuthorIdentity): Promise<RoomTicket> {
  return { reviewId, author: await admitAuthor(reviewId, identity), epoch: await databaseEpoch() };
}
