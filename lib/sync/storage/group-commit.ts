import { setTimeout as sleep } from "node:timers/promises";
import { pool } from "@/lib/db/client";
import { type Commit, writeCommits } from "./commit";

const GATHER_MS = 25;
/** A larger commit goes alone, so that it holds up no other room. */
const MAX_GROUPED_BYTES = 64 * 1024;

/** Lets all the rooms of a process share one statement, and so one flush of Postgres's log. */
export class GroupCommit {
  private lastTurn = -Infinity;
  private nextTurn?: Promise<void>;
  private group?: { commits: Commit[]; written: Promise<Set<string>> };

  /** Resolves at once when the process has been idle, otherwise for all rooms together. */
  turn(): Promise<void> {
    const wait = this.lastTurn + GATHER_MS - performance.now();
    return (this.nextTurn ??= (wait > 0 ? sleep(wait) : Promise.resolve()).then(() => {
      this.lastTurn = performance.now();
      this.nextTurn = undefined;
    }));
  }

  /** False if the room's log has moved on, or its review is locked or gone. */
  async write(commit: Commit): Promise<boolean> {
    if (commit.update.length <= MAX_GROUPED_BYTES) {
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

  private openGroup(): NonNullable<GroupCommit["group"]> {
    const commits: Commit[] = [];
    const written = new Promise(process.nextTick).then(() => {
      this.group = undefined;
      return writeCommits(pool(), commits);
    });
    return { commits, written };
  }
}
