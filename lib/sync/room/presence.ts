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

interface Held {
  state: AwarenessState;
  holder: Holder;
  /** The author's id. */
  by: string;
  /** Set while the state is still as the client wrote it. */
  toStamp?: Author;
}

const CompiledWhereabouts = z.compile(Whereabouts);
const LEFT = "null";
const MAX_STATE_BYTES = 5000;

/** Who is in a room. The server stamps each state with its author, whatever the client says. */
export class RoomPresence {
  private readonly held = new Map<number, Held>();
  private readonly changed = new Map<number, Held>();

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
        const { author } = from;
        this.set({ state: [client, clock, json], holder: from, by: author.id, toStamp: author });
      }
      decoder.pos += length;
    }
  }

  /** A state that another process has checked and stamped. */
  relay(process: string, state: AwarenessState): void {
    const [client, clock, json] = state;
    const known = this.held.get(client);
    if (json === LEFT) {
      if (known?.holder === process) this.set({ state, holder: process, by: known.by });
      return;
    }
    const by = (JSON.parse(json) as Presence).author.id;
    if (!known || (known.by === by && clock > known.state[1]))
      this.set({ state, holder: process, by });
  }

  /** Removes what a closed connection or a silent process held. */
  leave(holder: Holder): void {
    for (const [client, known] of this.held) {
      if (known.holder === holder) this.set({ ...known, state: [client, known.state[1], LEFT] });
    }
  }

  states(only?: "local"): AwarenessState[] {
    return [...this.held.values()].filter((held) => !only || isLocal(held)).map(stamped);
  }

  /** The newest state of each client that has changed since the last call. */
  takeChanges(): { state: AwarenessState; local: boolean }[] {
    const changes = [...this.changed.values()];
    this.changed.clear();
    return changes.map((held) => ({ state: stamped(held), local: isLocal(held) }));
  }

  private maySet({ author, awarenessId }: Occupant, client: number, clock: number): boolean {
    if (awarenessId !== undefined && client !== awarenessId) return false;
    const known = this.held.get(client);
    // A client that reconnects takes its id over from a connection that is not yet seen to be dead.
    if (known) return known.by === author.id && clock > known.state[1];
    // A reader's script may keep the 32-bit id that Yjs gave it.
    return slotOf(client) === author.slot || slotOf(client) === 0;
  }

  private set(held: Held): void {
    const [client, , json] = held.state;
    if (json === LEFT) this.held.delete(client);
    else this.held.set(client, held);
    this.changed.set(client, held);
    this.onChange();
  }
}

function isLocal({ holder }: Held): boolean {
  return typeof holder !== "string";
}

/** Done on the way out, since a selection that is being dragged replaces most of its states first. */
function stamped(held: Held): AwarenessState {
  const { state, toStamp: author } = held;
  if (author && state[2] !== LEFT) {
    const { version, selection, file } = whereaboutsIn(state[2]);
    state[2] = JSON.stringify({ version, selection, file, author } satisfies Presence);
  }
  held.toStamp = undefined;
  return state;
}

function whereaboutsIn(json: string): Whereabouts {
  try {
    return CompiledWhereabouts.parse(JSON.parse(json));
  } catch {
    return {};
  }
}
