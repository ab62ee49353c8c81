import { setTimeout as sleep } from "node:timers/promises";
import { isProblem, Problem } from "@/lib/model/problem";
import { log } from "@/lib/runtime/log";
import { type EntryEvent, eventsOf } from "../events";
import { checkChanges } from "../guard/check-entry";
import { Draft } from "../guard/draft";
import type { RoomState } from "../guard/room-state";
import type { Erasure } from "../storage/compact";

export interface Write {
  actorId: string;
  /** Someone is waiting for a command: it skips the gathering, and fails when the database does. */
  source: "socket" | "command";
  erasure?: Erasure;
  /** May run many times, each on a new draft. */
  stage(draft: Draft): void;
  committed(): void;
  failed(error: unknown): void;
}

export interface Batch {
  draft: Draft;
  events: EntryEvent[];
  erasures: Erasure[];
}

/** The room that a queue writes to. */
export interface Ledger {
  readonly reviewId: string;
  readonly state: RoomState;
  turn(): Promise<void>;
  catchUp(): Promise<void>;
  /** False if someone else wrote first. */
  commit(batch: Batch): Promise<boolean>;
}

const RETRY_MS = { first: 50, longest: 1000 };

/** Puts a room's writes in order, and commits them in batches. */
export class WriteQueue {
  private readonly waiting = new Set<Write>();
  /** Writes that arrived before the room last caught up: a verdict on them is final. */
  private readonly informed = new WeakSet<Write>();
  private running?: Promise<void>;

  constructor(private readonly room: Ledger) {}

  get idle(): boolean {
    return this.waiting.size === 0;
  }

  push(write: Write): void {
    this.waiting.add(write);
    this.running ??= this.run();
  }

  async drained(): Promise<void> {
    await this.running;
  }

  fail(error: unknown, source?: Write["source"]): void {
    for (const write of this.waiting) {
      if (source && write.source !== source) continue;
      this.waiting.delete(write);
      write.failed(error);
    }
  }

  private async run(): Promise<void> {
    let failures = 0;
    let retrying = false;
    while (!this.idle) {
      const urgent = retrying || [...this.waiting].some(isCommand);
      await (urgent ? undefined : this.room.turn());
      try {
        retrying = !(await this.attempt([...this.waiting]));
        failures = 0;
      } catch (error) {
        if (isProblem(error)) continue; // The review is gone, and the room has failed all writes.
        if (failures === 0) log.error({ err: error, review: this.room.reviewId }, "commit failed");
        this.fail(new Problem("unavailable", "The database did not answer. Try again."), "command");
        const wait = Math.min(RETRY_MS.first * 2 ** failures++, RETRY_MS.longest);
        if (!this.idle) await sleep(wait);
      }
    }
    this.running = undefined;
  }

  /** Rule 9: on a conflict or a first refusal, catch up from the log and check again. */
  private async attempt(writes: Write[]): Promise<boolean> {
    const batch: Batch = { draft: new Draft(this.room.state), events: [], erasures: [] };
    for (const write of writes) {
      try {
        stage(batch, write);
      } catch (error) {
        if (!this.informed.has(write)) return this.catchUp();
        this.waiting.delete(write);
        write.failed(error);
        return false;
      }
    }

    const { draft, erasures } = batch;
    if (draft.items.size + draft.heads.size + erasures.length > 0) {
      if (!(await this.room.commit(batch))) return this.catchUp();
    } else if (writes.some((write) => isCommand(write) && !this.informed.has(write))) {
      // A command may have found nothing to do only because this process is behind.
      return this.catchUp();
    }
    for (const write of writes) if (this.waiting.delete(write)) write.committed();
    return true;
  }

  private async catchUp(): Promise<false> {
    const writes = [...this.waiting];
    await this.room.catchUp();
    for (const write of writes) this.informed.add(write);
    return false;
  }
}

function isCommand(write: Write): boolean {
  return write.source === "command";
}

function stage({ draft, events, erasures }: Batch, write: Write): void {
  write.stage(draft);
  for (const change of checkChanges(draft)) {
    // An erasure is one event, and not an edit or a deletion as well.
    if (!write.erasure || change.after?.kind === "tombstone")
      events.push(...eventsOf(write.actorId, change));
  }
  if (write.erasure) erasures.push(write.erasure);
}
