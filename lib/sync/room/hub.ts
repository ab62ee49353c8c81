import { onBusReconnect, subscribe } from "@/lib/db/bus";
import { isProblem } from "@/lib/model/problem";
import { log } from "@/lib/runtime/log";
import { singleton } from "@/lib/runtime/singleton";
import { CLOSE } from "../protocol";
import { GroupCommit } from "../storage/group-commit";
import { readHeads } from "../storage/read-log";
import { Cluster, type ClusterListener, type Notice } from "./cluster";
import { PresenceTick } from "./presence-tick";
import { Room } from "./room";

const UPKEEP_MS = 2000;
const IDLE_MS = 30_000;

/** The rooms that a process has loaded, and the clocks that they share. */
export class Hub implements ClusterListener {
  readonly rooms = new Map<string, Room>();
  readonly commits = new GroupCommit();
  readonly cluster: Cluster = new Cluster(this);
  readonly presence = new PresenceTick();
  private compacting = false;
  private upkeep?: NodeJS.Timeout;

  constructor() {
    subscribe("review", (reviewId) => this.reviewChanged(this.rooms.get(reviewId)));
    onBusReconnect(() => {
      this.met();
      for (const room of this.rooms.values()) this.reviewChanged(room);
    });
  }

  async open(reviewId: string): Promise<Room> {
    const room = this.rooms.get(reviewId) ?? this.load(reviewId);
    room.usedAt = Date.now();
    await room.loaded;
    return room;
  }

  /** Sends clients away to reconnect elsewhere, and commits what they have sent. */
  async close(): Promise<void> {
    const rooms = [...this.rooms.values()];
    for (const room of rooms) {
      room.closeConnections(CLOSE.goingAway, "The server is stopping.");
      room.takePresence(); // Tells the other processes that these people have left.
    }
    await Promise.all(rooms.map((room) => room.writes.drained()));
    this.rooms.clear();
  }

  met(): void {
    for (const room of this.rooms.values()) {
      this.cluster.send(["loaded", room.reviewId]);
      this.describe(room);
    }
  }

  heard(process: string, notice: Notice): void {
    const room = this.rooms.get(notice[1]);
    if (!room) return;
    if (notice[0] === "loaded") this.describe(room);
    else if (notice[0] === "presence") room.presence.relay(process, notice[2]);
    else if (notice[2] > room.replica.seq) room.replica.catchUp().catch(report);
  }

  lost(process: string): void {
    for (const room of this.rooms.values()) room.presence.leave(process);
  }

  private load(reviewId: string): Room {
    const room = new Room(reviewId, this);
    this.rooms.set(reviewId, room);
    room.loaded.catch(() => this.unload(room));
    this.cluster.send(["loaded", reviewId]);
    this.scheduleUpkeep();
    return room;
  }

  private unload(room: Room): void {
    if (this.rooms.get(room.reviewId) === room) this.rooms.delete(room.reviewId);
  }

  private describe({ reviewId, replica, presence }: Room): void {
    this.cluster.send(["commit", reviewId, replica.seq]);
    for (const state of presence.states("local")) this.cluster.send(["presence", reviewId, state]);
  }

  private reviewChanged(room: Room | undefined): void {
    if (!room?.connections.size) return;
    for (const connection of room.connections) connection.signal({ type: "review-changed" });
    room.replica.catchUp().catch(report);
  }

  private scheduleUpkeep(): void {
    if (this.rooms.size === 0) return;
    this.upkeep ??= setTimeout(async () => {
      await this.keepUp().catch(report);
      this.upkeep = undefined;
      this.scheduleUpkeep();
    }, UPKEEP_MS).unref();
  }

  private async keepUp(): Promise<void> {
    this.cluster.pulse();
    void this.compact();
    const now = Date.now();
    const rooms = [...this.rooms.values()];
    for (const room of rooms) {
      if (room.connections.size > 0 || !room.writes.idle) room.usedAt = now;
      else if (now - room.usedAt > IDLE_MS) this.unload(room);
    }

    // A notice is lost when its sender dies right after a commit, or while LISTEN is down.
    const watched = rooms.filter((room) => room.connections.size > 0);
    if (watched.length > 0) {
      const heads = await readHeads(watched.map((room) => room.reviewId));
      for (const room of watched) {
        if ((heads.get(room.reviewId) ?? Infinity) > room.replica.seq)
          room.replica.catchUp().catch(report);
      }
    }
  }

  /** One room at a time, and apart from the upkeep, which a slow compaction must not hold up. */
  private async compact(): Promise<void> {
    if (this.compacting) return;
    this.compacting = true;
    for (const { replica } of [...this.rooms.values()]) await replica.compactIfDue().catch(report);
    this.compacting = false;
  }
}

function report(error: unknown): void {
  if (!isProblem(error)) log.warn({ err: error }, "a room could not reach the database");
}

export function hub(): Hub {
  return singleton("rooms", () => new Hub());
}
