/** A room, as far as sending presence goes. */
export interface Audience {
  readonly connections: { size: number };
  /** Returns a frame with what has changed. */
  takePresence(): Buffer;
  broadcast(frame: Buffer): void;
}

/** How long a change waits for others, and for an update to go out with. */
const WAIT_MS = { toRide: 50, shortest: 100, longest: 500 };
/** Socket writes are most of what presence costs. Past this many, the wait grows longer. */
const WRITES_PER_SECOND = 750;

/** Decides when rooms send their presence: along with an update, or else on the process's clock. */
export class PresenceTick {
  /** Since when each room has had something to send, longest first. */
  private readonly stirred = new Map<Audience, number>();
  private timer?: NodeJS.Timeout;

  stir(room: Audience): void {
    if (!this.stirred.has(room)) this.stirred.set(room, performance.now());
    this.timer ??= setTimeout(() => this.tick(), WAIT_MS.shortest).unref();
  }

  /** Adds the room's presence to a frame that is going out anyway, which costs no further write. */
  rideAlong(room: Audience, frame: Buffer): Buffer {
    if (performance.now() - (this.stirred.get(room) ?? Infinity) < WAIT_MS.toRide) return frame;
    this.stirred.delete(room);
    return Buffer.concat([frame, room.takePresence()]);
  }

  private tick(): void {
    let writes = 0;
    for (const room of this.stirred.keys()) writes += room.connections.size;
    const affordable = (1000 * writes) / WRITES_PER_SECOND;
    const wait = Math.min(Math.max(affordable, WAIT_MS.shortest), WAIT_MS.longest);

    this.timer = undefined;
    for (const [room, since] of this.stirred) {
      const left = since + wait - performance.now();
      // A timer can fire a little early. Rooms that fall due close together share a turn.
      if (left > 5) {
        this.timer = setTimeout(() => this.tick(), Math.max(left, WAIT_MS.toRide)).unref();
        return;
      }
      this.stirred.delete(room);
      room.broadcast(room.takePresence());
    }
  }
}
