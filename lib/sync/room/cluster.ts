import { publish, subscribe } from "@/lib/db/bus";
import { randomId } from "@/lib/model/id";
import type { AwarenessState } from "../socket/frames";

/** What processes tell each other about rooms. Entries never travel this way: they are in the log. */
export type Notice =
  | ["commit", reviewId: string, seq: number]
  | ["presence", reviewId: string, state: AwarenessState]
  /** The sender has loaded the room, and wants to know who is in it. */
  | ["loaded", reviewId: string];

export interface ClusterListener {
  met(): void;
  heard(process: string, notice: Notice): void;
  lost(process: string): void;
}

const TOPIC = "rooms";
const SILENCE_MS = 10_000;

/** The other processes on this database. While there are none, rooms send nothing but a pulse. */
export class Cluster {
  private readonly id = randomId();
  private readonly heardAt = new Map<string, number>();
  private outbox?: Notice[];

  constructor(private readonly listener: ClusterListener) {
    subscribe(TOPIC, (payload) => this.receive(payload));
  }

  /** Notices of the same turn of the event loop share a message. */
  send(notice: Notice): void {
    if (this.heardAt.size > 0 || notice[0] === "loaded") this.open().push(notice);
  }

  /** Says that this process lives, and forgets those that have fallen silent. */
  pulse(): void {
    this.open();
    for (const [process, at] of this.heardAt) {
      if (Date.now() - at < SILENCE_MS) continue;
      this.heardAt.delete(process);
      this.listener.lost(process);
    }
  }

  private open(): Notice[] {
    if (!this.outbox) setImmediate(() => this.flush());
    return (this.outbox ??= []);
  }

  private flush(): void {
    publish(TOPIC, JSON.stringify([this.id, ...this.outbox!]));
    this.outbox = undefined;
  }

  private receive(payload: string): void {
    if (payload.startsWith(`["${this.id}"`)) return;
    const [process, ...notices] = JSON.parse(payload) as [string, ...Notice[]];
    const stranger = !this.heardAt.has(process);
    this.heardAt.set(process, Date.now());
    if (stranger) this.listener.met();
    for (const notice of notices) this.listener.heard(process, notice);
  }
}
