import type { Actor } from "@/lib/access/actor";
import { authorizeReview } from "@/lib/access/policy";
import { isProblem, type Problem } from "@/lib/model/problem";
import { CLOSE } from "../protocol";
import type { Connection } from "./connection";

const RETRY_MS = 500;
/** Enough to be quick, and few enough to leave the pool to others. */
const AT_ONCE = 4;

/** How to close a socket after a failure: for good if it is the policy's answer. */
export function closeFor(error: unknown): [code: number, reason: string] {
  const codes: Partial<Record<Problem["code"], [number, string]>> = {
    unauthenticated: [CLOSE.unauthenticated, "Sign in, or send a valid token."],
    "not-found": [CLOSE.notFound, "This review does not exist, or you may not see it."],
    forbidden: [CLOSE.notFound, "You may not join this review."],
  };
  return (isProblem(error) && codes[error.code]) || [CLOSE.tryLater, "Try again later."];
}

/** Whether a change of access to the thing with this id can concern a connection. "" is anything. */
export function concerns(id: string, { admission, room }: Connection): boolean {
  return ["", room.reviewId, admission.workspaceId, ...idsOf(admission.actor)].includes(id);
}

function idsOf(actor: Actor): string[] {
  if (actor.kind === "guest") return [actor.guestId, actor.linkId];
  return [actor.userId, actor.kind === "user" ? actor.credential.id : actor.tokenId];
}

/** Asks the policy again about open sockets, and keeps asking while the database is away. */
export class AccessWatch {
  private readonly due = new Set<Connection>();
  private readonly asking = new Set<Connection>();
  private workers = 0;

  recheck(connection: Connection): void {
    this.due.add(connection);
    if (this.workers < AT_ONCE) void this.work();
  }

  private async work(): Promise<void> {
    this.workers++;
    for (const connection of this.due) {
      // One question at a time, so that an older answer never follows a newer one.
      if (this.asking.has(connection)) continue;
      this.asking.add(connection);
      while (this.due.delete(connection)) await this.ask(connection);
      this.asking.delete(connection);
    }
    this.workers--;
  }

  private async ask(connection: Connection): Promise<void> {
    const { admission, room } = connection;
    if (!room.connections.has(connection)) return;
    try {
      const { can } = await authorizeReview(admission.actor, "connect", room.reviewId);
      if (can("comment") === connection.canWrite) return;
      connection.canWrite = can("comment");
      connection.signal({ type: "review-changed" });
    } catch (error) {
      const [code, reason] = closeFor(error);
      if (code !== CLOSE.tryLater) connection.close(code, reason);
      else setTimeout(() => this.recheck(connection), RETRY_MS).unref();
    }
  }
}
