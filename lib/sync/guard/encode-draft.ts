import * as encoding from "lib0/encoding";
import * as Y from "yjs";
import type { Draft } from "./draft";

/** Applying one update cannot be interrupted, so a large import is written as many. */
const ITEMS_PER_UPDATE = 1000;

type Deletions = Map<number, { clock: number; length: number }[]>;

/**
 * Rule 8: never apply the client's bytes. This writes what was accepted as Yjs updates, usually
 * one, in which only the items that still stand carry a value.
 */
export function* encodeDraft(draft: Draft): Generator<Uint8Array> {
  const deletions: Deletions = new Map();
  const markDeleted = ({ client, clock }: Y.ID, length: number): void => {
    deletions.getOrInsert(client, []).push({ clock, length });
  };

  let runs: Y.Item[][] = [];
  let count = 0;
  for (const items of draft.items.values()) {
    for (const item of items) {
      const head = draft.head(item.parentSub!);
      if (head?.entry && Y.compareIDs(head.id, item.id))
        item.content = new Y.ContentAny([head.entry]);
      else markDeleted(item.id, item.length);

      if (runs.length === 0 || item === items[0]) runs.push([]);
      runs.at(-1)!.push(item);
      if (++count % ITEMS_PER_UPDATE > 0) continue;
      yield encodeUpdate(runs, new Map());
      runs = [];
    }
  }

  for (const key of draft.heads.keys()) {
    const replaced = draft.committedHead(key);
    if (replaced?.entry) markDeleted(replaced.id, 1);
  }
  yield encodeUpdate(runs, deletions);
}

/** Each run is consecutive items of one client. */
function encodeUpdate(runs: Y.Item[][], deletions: Deletions): Uint8Array {
  const encoder = new Y.UpdateEncoderV1();
  const write = (...numbers: number[]): void => {
    for (const number of numbers) encoding.writeVarUint(encoder.restEncoder, number);
  };
  write(runs.length);
  for (const run of runs) {
    write(run.length, run[0]!.id.client, run[0]!.id.clock);
    for (const item of run) item.write(encoder, 0);
  }
  write(deletions.size);
  for (const [client, ranges] of deletions) {
    write(client, ranges.length);
    for (const { clock, length } of ranges.sort((a, b) => a.clock - b.clock)) write(clock, length);
  }
  return encoder.toUint8Array();
}
