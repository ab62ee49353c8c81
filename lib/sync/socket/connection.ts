import type { Duplex } from "node:stream";
import * as decoding from "lib0/decoding";
import type { WebSocket } from "ws";
import type { Actor } from "@/lib/access/actor";
import type { Author } from "@/lib/model/entry";
import { LIMITS } from "@/lib/model/limits";
import { isProblem } from "@/lib/model/problem";
import { log } from "@/lib/runtime/log";
import { type Sender, stageUpdate } from "../guard/check-update";
import { decodeUpdate } from "../guard/decode-update";
import { Refusal } from "../guard/refusal";
import { CLOSE, MESSAGE, readSignal, type Signal } from "../protocol";
import type { Occupant } from "../room/presence";
import type { Room } from "../room/room";
import { awarenessFrame, signalFrame, SYNC } from "./frames";

/** Who a socket is, and what the policy last said of them. */
export interface Admission {
  actor: Actor;
  workspaceId: string;
  author: Author;
  canWrite: boolean;
  /** Whether it asked for signals, which the stock client would log as unknown. */
  signals: boolean;
}

/** What a socket may leave unread, beyond the largest thing that it was sent. */
const MAX_BACKLOG_BYTES = 4 * 1024 * 1024;
/** Answering sync step 1 can take as long as this many messages, so it counts as that many. */
const JOIN_COST = 250;
const NO_NEWS = awarenessFrame([]);

/** One socket in a room. */
export class Connection implements Sender, Occupant {
  readonly author: Author;
  canWrite: boolean;
  awarenessId?: number;
  /** The client has been sent the document, so it can use what is broadcast. */
  private joined = false;
  /** Its first step 1 has had its answer already. */
  private joinedAhead = false;
  /** The client has sent all that it had when it connected. */
  private caughtUp = false;
  private refused = false;
  private answered = true;
  private largestWrite = 0;
  private uncommittedBytes = 0;
  /** The newest update that is not yet committed, and the mark to confirm with it. */
  private newest?: { mark?: number };
  private rate = { since: 0, messages: 0 };

  constructor(
    private readonly webSocket: WebSocket,
    private readonly socket: Duplex,
    readonly room: Room,
    readonly admission: Admission,
  ) {
    this.author = admission.author;
    this.canWrite = admission.canWrite;
    room.connections.add(this);
    webSocket.on("message", (data: Buffer) => this.receive(data));
    webSocket.on("pong", () => (this.answered = true));
    webSocket.on("close", () => this.leave());
  }

  /** For a client that has said that it has nothing, which spares it a round trip. */
  joinEmpty(): void {
    this.join(new Uint8Array([0]));
    this.joinedAhead = true;
  }

  relay(frame: Buffer): void {
    if (!this.joined) return;
    if (this.newest?.mark !== undefined) {
      // Its confirmation is likely to follow at once, and can share the system call.
      this.socket.cork();
      process.nextTick(() => this.socket.uncork());
    }
    this.write(frame);
  }

  signal(signal: Signal): void {
    if (this.admission.signals) this.write(signalFrame(signal));
  }

  /** Drops a peer that missed the last ping. The stock client, for its part, needs a message. */
  beat(): void {
    if (!this.answered) return this.webSocket.terminate();
    this.answered = false;
    this.socket.cork();
    this.webSocket.ping();
    this.write(NO_NEWS);
    this.socket.uncork();
  }

  close(code: number, reason: string): void {
    this.leave();
    this.webSocket.close(code, reason);
  }

  private leave(): void {
    if (this.room.connections.delete(this)) this.room.presence.leave(this);
  }

  private get open(): boolean {
    return this.webSocket.readyState === this.webSocket.OPEN;
  }

  /** Goes around `ws`, which would frame the message again for each socket. */
  private write(frame: Buffer): void {
    if (!this.open) return;
    const { socket } = this;
    this.largestWrite = Math.max(this.largestWrite, frame.length);
    if (socket.writableLength > this.largestWrite + MAX_BACKLOG_BYTES) this.webSocket.terminate();
    else socket.write(frame);
  }

  private receive(message: Buffer): void {
    if (!this.open) return;
    if (this.overLimit()) return this.close(CLOSE.tryLater, "Too many messages. Slow down.");
    try {
      const decoder = decoding.createDecoder(message);
      const type = decoding.readVarUint(decoder);
      if (type === MESSAGE.awareness) this.room.presence.receive(this, readPayload(decoder));
      else if (type === MESSAGE.signal) this.receiveSignal(readSignal(decoder));
      else if (type === MESSAGE.sync)
        this.receiveSync(decoding.readVarUint(decoder), readPayload(decoder));
    } catch (error) {
      this.refuse(isProblem(error) ? error : new Refusal("invalid", "The message is malformed."));
    }
  }

  private overLimit(): boolean {
    const now = Date.now();
    if (now - this.rate.since >= 1000) this.rate = { since: now, messages: 0 };
    return (
      ++this.rate.messages > LIMITS.socketMessagesPerSecond ||
      this.uncommittedBytes > LIMITS.socketMessageBytes
    );
  }

  private receiveSync(type: number, payload: Uint8Array): void {
    if (type === SYNC.step1) return this.join(payload);
    if (type === SYNC.step2) this.caughtUp = true;
    const update = decodeUpdate(payload);
    if (update.structs.length + update.ds.clients.size === 0) return;

    const early = !this.caughtUp;
    const pending: Connection["newest"] = (this.newest = {});
    const settle = (): void => {
      this.uncommittedBytes -= payload.length;
      if (this.newest === pending) this.newest = undefined;
    };
    this.uncommittedBytes += payload.length;
    this.room.writes.push({
      actorId: this.author.id,
      source: "socket",
      stage: (draft) => {
        if (!this.refused) stageUpdate(draft, this, update);
        return [];
      },
      committed: () => {
        settle();
        if (pending.mark !== undefined) this.signal({ type: "saved", mark: pending.mark });
      },
      failed: (error) => {
        settle();
        // Typed just after reconnecting, ahead of the offline edits. Step 2 brings it again.
        if (!(early && (error as Refusal).premature)) this.refuse(error);
      },
    });
  }

  private join(stateVector: Uint8Array): void {
    if (this.joinedAhead) return void (this.joinedAhead = false);
    this.rate.messages += JOIN_COST;
    const frames = this.room.joinFrames.answer(stateVector);
    frames.push(awarenessFrame(this.room.presence.states()));
    this.joined = true;
    this.socket.cork();
    for (const frame of frames) this.write(frame);
    this.socket.uncork();
  }

  private receiveSignal(signal: Signal): void {
    if (signal.type !== "mark" || typeof signal.mark !== "number") return;
    if (this.newest) this.newest.mark = signal.mark;
    else this.signal({ type: "saved", mark: signal.mark });
  }

  private refuse(error: unknown): void {
    this.refused = true;
    if (!isProblem(error)) log.error({ err: error }, "the guard failed");
    const message = isProblem(error) ? error.message : "The update could not be checked.";
    this.signal({ type: "refused", message, id: (error as Refusal).entryId });
    // A close frame has room for 123 bytes.
    this.close(CLOSE.refused, message.replace(/[^ -~]/g, "?").slice(0, 123));
  }
}

/** lib0 would read past the end of a message, into the buffer that it shares with others. */
function readPayload(decoder: decoding.Decoder): Buffer {
  const length = decoding.readVarUint(decoder);
  if (decoder.pos + length > decoder.arr.length) throw new RangeError("cut short");
  return (decoder.arr as Buffer).subarray(decoder.pos, decoder.pos + length);
}
