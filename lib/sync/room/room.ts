import * as Y from "yjs";
import { publish } from "@/lib/db/bus";
import { pool } from "@/lib/db/client";
import { Problem } from "@/lib/model/problem";
import { encodeDraft } from "../guard/encode-draft";
import { RoomState } from "../guard/room-state";
import { CLOSE } from "../protocol";
import type { Connection } from "../socket/connection";
import { awarenessFrame, syncFrame } from "../socket/frames";
import type { Commit } from "../storage/commit";
import { commitErasure, compact } from "../storage/compact";
import { type LogTail, readLog } from "../storage/read-log";
import type { Hub } from "./hub";
import { JoinFrames } from "./join-frames";
import { RoomPresence } from "./presence";
import type { Audience } from "./presence-tick";
import { type Batch, type Ledger, WriteQueue } from "./write-queue";

const MIN_LOG_BYTES = 64 * 1024;

/** A review's live document and its connections. The document holds only what is committed. */
export class Room implements Ledger, Audience {
  readonly state = new RoomState();
  readonly connections = new Set<Connection>();
  readonly writes: WriteQueue = new WriteQueue(this);
  readonly joinFrames = new JoinFrames(this.state.doc);
  readonly presence = new RoomPresence(() => this.hub.presence.stir(this));
  /** The last row of the log that the document holds. */
  seq = 0;
  usedAt = Date.now();
  private snapshot = { seq: 0, bytes: 0 };
  private logBytes = 0;
  private reading: Promise<unknown> = Promise.resolve();
  private nextRead?: Promise<void>;
  readonly loaded = this.catchUp();

  constructor(
    readonly reviewId: string,
    private readonly hub: Hub,
  ) {}

  turn(): Promise<void> {
    return this.hub.commits.turn();
  }

  /** Reads all that was committed before this call. Callers share a read that has not begun. */
  catchUp(): Promise<void> {
    return (this.nextRead ??= this.reading.then(() => {
      const read = this.read();
      this.reading = read.catch(() => {});
      this.nextRead = undefined;
      return read;
    }));
  }

  async commit({ draft, events, erasures }: Batch): Promise<boolean> {
    const { reviewId } = this;
    const seq = this.seq + 1;
    const update = encodeDraft(draft);
    const commit: Commit = { reviewId, seq, update, entries: draft.written, events };
    const held = await (erasures.length > 0
      ? commitErasure(commit, this.snapshotWith(update), erasures)
      : this.hub.commits.write(commit));
    if (!held) {
      // The review's row may be locked: do not spin on it.
      await this.catchUp();
      if (this.seq < seq) await this.turn();
      return false;
    }

    if (this.seq < seq) {
      this.seq = seq;
      this.logBytes += update.length;
      this.broadcastUpdate(update, this.state.apply(update).removed);
    }
    this.hub.cluster.send(["commit", reviewId, seq]);
    if (events.some((event) => event.notify)) publish("events", reviewId);
    return true;
  }

  /** Compacts once the log has half the snapshot's size, so that its cost a write stays flat. */
  async compactIfDue(): Promise<void> {
    if (this.logBytes < Math.max(MIN_LOG_BYTES, this.snapshot.bytes / 2)) return;
    const { seq, logBytes } = this;
    const snapshot = Y.encodeStateAsUpdate(this.state.doc);
    await compact(pool(), this.reviewId, seq, snapshot);
    this.snapshot = { seq, bytes: snapshot.length };
    this.logBytes = Math.max(0, this.logBytes - logBytes);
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

  private async read(): Promise<void> {
    const { versionLengths } = this.state.facts;
    const tail = await readLog(this.reviewId, { seq: this.seq, versions: versionLengths.length });
    const gone = "This review does not exist.";
    if (!tail || tail.binned) this.closeConnections(CLOSE.notFound, gone);
    if (!tail) {
      const problem = new Problem("not-found", gone);
      this.writes.fail(problem);
      this.hub.unload(this);
      throw problem;
    }
    this.state.facts = {
      kind: tail.kind,
      versionLengths: [...versionLengths, ...tail.newVersionLengths],
      erasedVersions: tail.erasedVersions,
    };
    if (tail.snapshotSeq > this.snapshot.seq) {
      this.snapshot = {
        seq: tail.snapshotSeq,
        bytes: tail.snapshot?.length ?? this.snapshot.bytes,
      };
      this.logBytes = 0;
    }
    if (tail.seq > this.seq) this.applyTail(tail);
  }

  private applyTail({ seq, snapshot, updates }: LogTail): void {
    const { doc } = this.state;
    const loading = this.connections.size === 0;
    let news: Uint8Array | undefined;
    const keep = (update: Uint8Array): unknown => (news = update);
    if (!loading) doc.on("update", keep);
    const parts = [snapshot, updates].filter((part) => part !== null);
    const { removed } = this.state.apply(Buffer.concat(parts));
    doc.off("update", keep);

    this.seq = seq;
    this.logBytes += updates?.length ?? 0;
    if (news) this.broadcastUpdate(news, removed);
    else this.joinFrames.forget();
  }

  private broadcastUpdate(update: Uint8Array, removed: boolean): void {
    const frame = syncFrame("update", update);
    // No joiner is to receive text that has left the room.
    if (removed) this.joinFrames.forget();
    else this.joinFrames.append(frame);
    this.broadcast(this.hub.presence.rideAlong(this, frame));
  }

  private snapshotWith(update: Uint8Array): Uint8Array {
    const doc = new Y.Doc();
    Y.applyUpdate(doc, Y.encodeStateAsUpdate(this.state.doc));
    Y.applyUpdate(doc, update);
    return Y.encodeStateAsUpdate(doc);
  }
}
