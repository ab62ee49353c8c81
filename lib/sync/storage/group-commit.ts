import { setTimeout as sleep } from "node:timers/promises";
import { pool } from "@/lib/db/client";
import { type Commit, sizeOf, writeCommits } from "./commit";

/** A commit costs Postgres as much as ten writes in it, so a process with many rooms waits longer. */
const GATHER_MS = { base: 30, perRoom: 5, longest: 60 };
/** A larger commit goes alone, so that it holds up no other room. */
const MAX_GROUPED_BYTES = 64 * 1024;

/** Lets all the rooms of a process share one statement, and so one flush of Postgres's log. */
export class GroupCommit {
  private earliestTurn = 0;
  private next?: { rooms: number; turn: Promise<void> };
  private group?: { commits: Commit[]; written: Promise<Set<string>> };

  /** Resolves at once when the process has been idle, otherwise for all rooms together. */
  turn(): Promise<void> {
    this.next ??= { rooms: 0, turn: this.gather() };
    this.next.rooms++;
    return this.next.turn;
  }

  /** False if the room's log has moved on, or its review is locked or gone. */
  async write(commit: Commit): Promise<boolean> {
    if (sizeOf(commit) <= MAX_GROUPED_BYTES) {
      const { commits, written } = (this.group ??= this.openGroup());
      commits.push(commit);
      try {
        return (await written).has(commit.reviewId);
      } catch (error) {
        // The fault may be another room's.
        if (commits.length === 1) throw error;
      }
    }
    return (await writeCommits(pool(), [commit])).size > 0;
  }

  private async gather(): Promise<void> {
    const wait = Math.round(this.earliestTurn - performance.now());
    await (wait > 0 ? sleep(wait) : undefined);
    const { base, perRoom, longest } = GATHER_MS;
    this.earliestTurn = performance.now() + Math.min(base + perRoom * this.next!.rooms, longest);
    this.next = undefined;
  }

  private openGroup(): NonNullable<GroupCommit["group"]> {
    const commits: Commit[] = [];
    const written = new Promise(process.nextTick).then(() => {
      this.group = undefined;
      return writeCommits(pool(), commits);
    });
    return { commits, written };
  }
}
