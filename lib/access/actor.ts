import type { AuthorIdentity } from "@/lib/model/entry";

/** A signed-in person, in a browser or through a personal token. */
export interface UserActor {
  kind: "user";
  userId: string;
  name: string;
  operator: boolean;
  credential: { kind: "sign-in" | "token"; id: string };
  /** A token's only workspace, or the one that a browser has open; null for someone in none. */
  workspaceId: string | null;
}

/** A program with an agent token. It acts for the user who made the token. */
export interface AgentActor {
  kind: "agent";
  tokenId: string;
  name: string;
  userId: string;
  userName: string;
  workspaceId: string;
}

/** Someone with a guest link to one review. */
export interface GuestActor {
  kind: "guest";
  guestId: string;
  name: string;
  linkId: string;
  reviewId: string;
}

export type Actor = UserActor | AgentActor | GuestActor;

/** Who the actor is to the others in a review. */
export function identityOf(actor: Actor): AuthorIdentity {
  switch (actor.kind) {
    case "user":
      return { id: actor.userId, kind: "member", name: actor.name };
    case "agent": {
      const sponsor = { id: actor.userId, name: actor.userName };
      return { id: actor.tokenId, kind: "agent", name: actor.name, sponsor };
    }
    case "guest":
      return { id: actor.guestId, kind: "guest", name: actor.name };
  }
}
