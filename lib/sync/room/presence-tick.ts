/** A room, as far as sending presence goes. */
export interface Audience {
  readonly connections: { size: number };
  /** Returns a frame with what has changed. */
  takePresence(): Buffer;
  broadcast(frame: Buffer): void;
}

const TICK_MS = { shortest: 100, longest: 500 };
/** Socket writes are most of what presence costs. Past this many, the tick grows longer. */
const WRITES_PER_SECOND = 1000;

/** Decides when rooms send their presence: on one clock for the process, or along with an update. */
export class PresenceTick {
  private readonly stirred = new Set<Audience>();
  private readonly rodeAt = new WeakMap<Audience, number>();
  private interval = TICK_MS.shortest;
  private timer?: NodeJS.Timeout;

  stir(room: Audience): void {
    this.stirred.add(room);
    this.timer ??= setTimeout(() => this.tick(), this.interval).unref();
  }

  /** Adds the room's presence to a frame that is going out anyway, which costs no further write. */
  rideAlong(room: Audience, frame: Buffer): Buffer {
    if (this.sinceRide(room) < TICK_MS.shortest || !this.stirred.delete(room)) return frame;
    this.rodeAt.set(room, performance.now());
    return Buffer.concat([frame, room.takePresence()]);
  }

  private tick(): void {
    const rooms = [...this.stirred];
    const writes = rooms.reduce((sum, room) => sum + room.connections.size, 0);
    const affordable = (1000 * writes) / WRITES_PER_SECOND;
    this.interval = Math.min(Math.max(affordable, TICK_MS.shortest), TICK_MS.longest);
    this.stirred.clear();
    this.timer = undefined;

    for (const room of rooms) {
      // A busy room's next update is likely to come before its next tick.
      if (this.sinceRide(room) < 1.5 * TICK_MS.shortest) this.stir(room);
      else room.broadcast(room.takePresence());
    }
  }

  private sinceRide(room: Audience): number {
    return performance.now() - (this.rodeAt.get(room) ?? -Infinity);
  }
}
