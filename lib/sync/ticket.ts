import * as Y from "yjs";
import { databaseEpoch } from "@/lib/db/settings";
import type { AuthorIdentity } from "@/lib/model/entry";
import type { RoomTicket } from "./client/types";
import { admitAuthor } from "./entries";
import { hub } from "./room/hub";

/** A larger room would hold up the page that carries it. */
const PAGE_SNAPSHOT = { entries: 1000, length: 256 * 1024 };

/** What a page or a script needs to write in a room. It grants nothing: the socket asks the policy. */
export async function issueTicket(reviewId: string, identity: AuthorIdentity): Promise<RoomTicket> {
  return { reviewId, author: await admitAuthor(reviewId, identity), epoch: await databaseEpoch() };
}

/** A small room's document in base64, so that a page shows its notes before its socket is open. */
export async function pageSnapshot(reviewId: string): Promise<string | undefined> {
  const { replica } = await hub().open(reviewId);
  await replica.catchUp();
  const { doc, holders, usage } = replica.state;
  if (holders.size > PAGE_SNAPSHOT.entries || usage.length > PAGE_SNAPSHOT.length) return undefined;
  return Buffer.from(Y.encodeStateAsUpdate(doc)).toString("base64");
}
