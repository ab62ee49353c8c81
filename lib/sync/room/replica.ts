import type { Pool, PoolClient } from "pg";
import * as Y from "yjs";
import { pool } from "@/lib/db/client";
import { inTransaction } from "@/lib/db/transaction";
import { Problem } from "@/lib/model/problem";
import { RoomState } from "../guard/room-state";
import { paced } from "../pace";
import { type Commit, lockReview, writeCommits } from "../storage/commit";
import { compact, scrubEvents } from "../storage/compact";
import type { GroupCommit } from "../storage/group-commit";
import { type LogTail, readLog } from "../storage/read-log";

export interface ReplicaListener {
  /** The document has changed. `removed` says that something was deleted or replaced. */
  updated(update: Uint8Array, removed: boolean): void;
  /** This process has added to the log. */
  committed(commit: Commit): void;
  /** The review is in the bin, or gone. */
  ended(): void;
}

/** Loading a row of the log takes about as long as loading this many more bytes. */
const ROW_BYTES = 250;
const TOLERATED_WASTE_BYTES = 64 * 1024;

/** This process's copy of a room's log. Its document holds only what is committed. */
export class Replica {
  readonly state = new RoomState();
  /** The last row of the log that the document holds. */
  seq = 0;
  private loaded = false;
  private snapshotSeq = 0;
  /** Roughly how much of the log a snapshot would leave out. */
  private replacedBytes = 0;
  private reading: Promise<unknown> = Promise.resolve();
  private nextRead?: Promise<void>;

  constructor(
    readonly reviewId: string,
    private readonly commits: GroupCommit,
    private readonly listener: ReplicaListener,
  ) {}

  /** Reads all that was committed before this call. Callers share a read that has not begun. */
  catchUp(): Promise<void> {
    return (this.nextRead ??= this.reading.then(() => {
      this.nextRead = undefined;
      const read = this.read(pool());
      this.reading = read.catch(() => {});
      return read;
    }));
  }

  /** False if another process wrote first, or holds the review's lock. */
  async append(commit: Commit): Promise<boolean> {
    if (!(await this.commits.write(commit))) return false;
    await paced(this.adopt(commit));
    return true;
  }

  /** Waits for the review's lock, so nobody can write first. An erasure needs its transaction. */
  async appendLocked(prepare: () => Promise<Commit | undefined>): Promise<void> {
    const written = await inTransaction(pool(), async (client) => {
      await lockReview(client, this.reviewId);
      await this.read(client);
      const commit = await prepare();
      if (!commit) return undefined;
      if ((await writeCommits(client, [commit])).size === 0) throw new Error("The log has moved.");
      if (commit.erasures.length > 0) {
        await compact(client, this.reviewId, commit.seq, this.snapshotAfter(commit));
        for (const erasure of commit.erasures) await scrubEvents(client, this.reviewId, erasure);
      }
      return commit;
    });
    if (written) await paced(this.adopt(written));
  }

  /** Waits until the waste is in proportion to the room, so that the cost of a write stays flat. */
  async compactIfDue(): Promise<void> {
    const { seq, state } = this;
    const waste = (seq - this.snapshotSeq) * ROW_BYTES + this.replacedBytes;
    if (waste < Math.max(TOLERATED_WASTE_BYTES, state.usage.length / 2)) return;
    await compact(pool(), this.reviewId, seq, Y.encodeStateAsUpdate(state.doc));
    this.noteSnapshot(seq);
  }

  private async read(database: Pool | PoolClient): Promise<void> {
    const { versionLengths } = this.state.facts;
    const known = { seq: this.seq, versions: versionLengths.length };
    const tail = await readLog(database, this.reviewId, known);
    if (!tail || tail.binned) this.listener.ended();
    if (!tail) throw new Problem("not-found", "There is no such review.");
    this.state.facts = {
      kind: tail.kind,
      versionLengths: [...versionLengths, ...tail.newVersionLengths],
      // Two reads can overlap, and the older one may end last.
      erasedVersions: [...new Set([...this.state.facts.erasedVersions, ...tail.erasedVersions])],
    };
    this.noteSnapshot(tail.snapshotSeq);
    if (tail.seq > this.seq) this.applyTail(tail);
    this.loaded = true;
  }

  private applyTail({ seq, snapshot, updates }: LogTail): void {
    const { doc } = this.state;
    let news: Uint8Array | undefined;
    const keep = (update: Uint8Array): unknown => (news = update);
    // Only the document can tell what is new in a snapshot. While it loads, nobody is listening.
    if (this.loaded) doc.on("update", keep);
    const parts = [snapshot, updates].filter((part) => part !== null);
    const { removed } = this.state.apply(Buffer.concat(parts));
    doc.off("update", keep);

    this.seq = seq;
    if (removed) this.replacedBytes += updates?.length ?? 0;
    if (news) this.listener.updated(news, removed);
  }

  private *adopt(commit: Commit): Generator<void, void> {
    this.listener.committed(commit);
    const whole = commit.updates.length === 1;
    for (const update of commit.updates) {
      if (this.seq >= commit.seq) return; // A read has brought it already.
      const { removed } = whole ? this.state.integrate(commit.draft) : this.state.apply(update);
      if (removed) this.replacedBytes += update.length;
      this.listener.updated(update, removed);
      yield;
    }
    this.seq = Math.max(this.seq, commit.seq);
  }

  private noteSnapshot(seq: number): void {
    if (seq <= this.snapshotSeq) return;
    this.snapshotSeq = seq;
    this.replacedBytes = 0;
  }

  private snapshotAfter({ updates }: Commit): Uint8Array {
    const doc = new Y.Doc();
    for (const update of [Y.encodeStateAsUpdate(this.state.doc), ...updates])
      Y.applyUpdate(doc, update);
    return Y.encodeStateAsUpdate(doc);
  }
}
