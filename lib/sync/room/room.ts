import { publish } from "@/lib/db/bus";
import { CLOSE } from "../protocol";
import type { Connection } from "../socket/connection";
import { awarenessFrame, syncFrame } from "../socket/frames";
import type { Commit } from "../storage/commit";
import type { Hub } from "./hub";
import { JoinFrames } from "./join-frames";
import { RoomPresence } from "./presence";
import type { Audience } from "./presence-tick";
import { Replica, type ReplicaListener } from "./replica";
import { WriteQueue } from "./write-queue";

/** A review's live document and its connections. */
export class Room implements ReplicaListener, Audience {
  readonly connections = new Set<Connection>();
  readonly presence = new RoomPresence(() => this.hub.presence.stir(this));
  readonly replica: Replica;
  readonly writes: WriteQueue;
  readonly joinFrames: JoinFrames;
  readonly loaded: Promise<void>;
  usedAt = Date.now();

  constructor(
    readonly reviewId: string,
    private readonly hub: Hub,
  ) {
    this.replica = new Replica(reviewId, hub.commits, this);
    this.writes = new WriteQueue(this.replica, () => hub.commits.turn());
    this.joinFrames = new JoinFrames(this.replica.state.doc);
    this.loaded = this.replica.catchUp();
  }

  updated(update: Uint8Array, removed: boolean): void {
    const frame = syncFrame("update", update);
    // No joiner is to receive text that has left the room.
    if (removed) this.joinFrames.forget();
    else this.joinFrames.append(frame);
    this.broadcast(this.hub.presence.rideAlong(this, frame));
  }

  committed({ seq, notify }: Commit): void {
    this.hub.cluster.send(["commit", this.reviewId, seq]);
    if (notify) publish("events", this.reviewId);
  }

  ended(): void {
    this.closeConnections(CLOSE.notFound, "This review was deleted.");
  }

  broadcast(frame: Buffer): void {
    for (const connection of this.connections) connection.relay(frame);
  }

  takePresence(): Buffer {
    const changes = this.presence.takeChanges();
    for (const { state, local } of changes) {
      if (local) this.hub.cluster.send(["presence", this.reviewId, state]);
    }
    return awarenessFrame(changes.map(({ state }) => state));
  }

  closeConnections(code: number, reason: string): void {
    for (const connection of this.connections) connection.close(code, reason);
  }
}
