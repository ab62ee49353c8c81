import * as decoding from "lib0/decoding";
import { z } from "zod";
import type { Author } from "@/lib/model/entry";
import { type Presence, Whereabouts } from "@/lib/model/presence";
import { slotOf } from "../protocol";
import type { AwarenessState } from "../socket/frames";

/** A connection, as far as presence goes. */
export interface Occupant {
  readonly author: Author;
  /** The one awareness id that it may set: the first that it announced. */
  awarenessId?: number;
}

/** A connection of this process, or the id of another process. */
type Holder = Occupant | string;

const CompiledWhereabouts = z.compile(Whereabouts);
const LEFT = "null";
const MAX_STATE_BYTES = 5000;

/** Who is in a room. The server stamps each state with its author, whatever the client says. */
export class RoomPresence {
  private readonly held = new Map<number, { state: AwarenessState; holder: Holder; by: string }>();
  private readonly changed = new Map<number, { state: AwarenessState; local: boolean }>();

  constructor(private readonly onChange: () => void) {}

  /** The stock client echoes all that it hears, so most of a message is skipped unread. */
  receive(from: Occupant, message: Buffer): void {
    const decoder = decoding.createDecoder(message);
    for (let count = decoding.readVarUint(decoder); count > 0; count--) {
      const client = decoding.readVarUint(decoder);
      const clock = decoding.readVarUint(decoder);
      const length = decoding.readVarUint(decoder);
      if (this.maySet(from, client, clock) && length <= MAX_STATE_BYTES) {
        from.awarenessId = client;
        const json = message.toString("utf8", decoder.pos, decoder.pos + length);
        this.set([client, clock, stamp(json, from.author)], from, from.author.id);
      }
      decoder.pos += length;
    }
  }

  /** A state that another process has checked and stamped. */
  relay(process: string, state: AwarenessState): void {
    const [client, clock, json] = state;
    const known = this.held.get(client);
    if (json === LEFT) {
      if (known?.holder === process) this.set(state, process, known.by);
      return;
    }
    const by = (JSON.parse(json) as Presence).author.id;
    if (!known || (known.by === by && clock > known.state[1])) this.set(state, process, by);
  }

  /** Removes what a closed connection or a silent process held. */
  leave(holder: Holder): void {
    for (const [client, known] of this.held) {
      if (known.holder === holder) this.set([client, known.state[1], LEFT], holder, known.by);
    }
  }

  states(only?: "local"): AwarenessState[] {
    return [...this.held.values()]
      .filter(({ holder }) => !only || typeof holder !== "string")
      .map(({ state }) => state);
  }

  /** The newest state of each client that has changed since the last call. */
  takeChanges(): { state: AwarenessState; local: boolean }[] {
    const changes = [...this.changed.values()];
    this.changed.clear();
    return changes;
  }

  private maySet({ author, awarenessId }: Occupant, client: number, clock: number): boolean {
    if (awarenessId !== undefined && client !== awarenessId) return false;
    const known = this.held.get(client);
    // A client that reconnects takes its id over from a connection that is not yet seen to be dead.
    if (known) return known.by === author.id && clock > known.state[1];
    // A reader's script may keep the 32-bit id that Yjs gave it.
    return slotOf(client) === author.slot || slotOf(client) === 0;
  }

  private set(state: AwarenessState, holder: Holder, by: string): void {
    const [client, , json] = state;
    if (json === LEFT) this.held.delete(client);
    else this.held.set(client, { state, holder, by });
    this.changed.set(client, { state, local: typeof holder !== "string" });
    this.onChange();
  }
}

function stamp(json: string, author: Author): string {
  if (json === LEFT) return LEFT;
  const { version, selection, file } = CompiledWhereabouts.safeParse(JSON.parse(json)).data ?? {};
  return JSON.stringify({ version, selection, file, author } satisfies Presence);
}
