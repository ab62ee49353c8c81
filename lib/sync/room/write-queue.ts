import { setTimeout as sleep } from "node:timers/promises";
import { isProblem, Problem } from "@/lib/model/problem";
import { log } from "@/lib/runtime/log";
import { paced } from "../pace";
import type { Commit } from "../storage/commit";
import { buildBatch, type Write } from "./batch";
import type { Replica } from "./replica";

const RETRY_MS = { first: 50, longest: 1000 };
/** A slow batch would lose every race against another process's quick ones. */
const LOSSES_BEFORE_LOCKING = 2;

/** Puts a room's writes in order, and commits them in batches. */
export class WriteQueue {
  private readonly waiting = new Set<Write>();
  /** Writes that arrived before the room last caught up: a verdict on them is final. */
  private readonly informed = new WeakSet<Write>();
  private running?: Promise<void>;

  constructor(
    private readonly replica: Replica,
    private readonly turn: () => Promise<void>,
  ) {}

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

  private async run(): Promise<void> {
    let failures = 0;
    while (!this.idle) {
      await ([...this.waiting].some(isCommand) ? undefined : this.turn());
      const writes = new Set(this.waiting);
      try {
        await this.commit(writes);
        this.settle(writes, (write) => write.committed());
        failures = 0;
      } catch (error) {
        if (isProblem(error)) this.settle(writes, (write) => write.failed(error));
        else await this.backOff(error, failures++);
      }
    }
    this.running = undefined;
  }

  /** A socket's writes wait for the database to come back. */
  private async backOff(error: unknown, failures: number): Promise<void> {
    if (failures === 0) log.error({ err: error, review: this.replica.reviewId }, "commit failed");
    const problem = new Problem("unavailable", "The database did not take the write. Try again.");
    this.settle([...this.waiting].filter(isCommand), (write) => write.failed(problem));
    if (!this.idle) await sleep(Math.min(RETRY_MS.first * 2 ** failures, RETRY_MS.longest));
  }

  /** Rule 9: on a conflict, catch up from the log and check again. */
  private async commit(writes: Set<Write>): Promise<void> {
    if (![...writes].some(({ erasure }) => erasure)) {
      for (let losses = 0; losses < LOSSES_BEFORE_LOCKING; losses++) {
        const commit = await this.check(writes);
        if (!commit || (await this.replica.append(commit))) return;
        await this.catchUp(writes);
      }
    }
    await this.replica.appendLocked(() => {
      for (const write of writes) this.informed.add(write);
      return this.check(writes);
    });
  }

  /** Fails the writes that the guard refuses, and makes a commit of the rest. */
  private async check(writes: Set<Write>): Promise<Commit | undefined> {
    for (;;) {
      const { seq } = this.replica;
      const batch = await paced(buildBatch(this.replica, [...writes]));
      if ("commit" in batch && batch.commit) return batch.commit;

      // A refusal, or a command with nothing to do, may be due only to this process being behind.
      const judged = "refused" in batch ? [batch.refused] : [...writes].filter(isCommand);
      if (!judged.every((write) => this.informed.has(write))) await this.catchUp(writes);
      else if (this.replica.seq !== seq) continue;
      else if ("commit" in batch) return undefined;
      else {
        writes.delete(batch.refused);
        this.settle(judged, (write) => write.failed(batch.error));
      }
    }
  }

  private async catchUp(writes: Set<Write>): Promise<void> {
    await this.replica.catchUp();
    for (const write of writes) this.informed.add(write);
  }

  private settle(writes: Iterable<Write>, tell: (write: Write) => void): void {
    for (const write of writes) if (this.waiting.delete(write)) tell(write);
  }
}

function isCommand(write: Write): boolean {
  return write.source === "command";
}
