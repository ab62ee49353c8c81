import * as encoding from "lib0/encoding";
import * as Y from "yjs";
import type { Draft } from "./draft";

/**
 * Rule 8: never apply the client's bytes. This writes what was accepted as one Yjs update, in
 * which only the items that still stand carry a value.
 */
export function encodeDraft(draft: Draft): Uint8Array {
  const encoder = new Y.UpdateEncoderV1();
  const write = (...numbers: number[]): void => {
    for (const number of numbers) encoding.writeVarUint(encoder.restEncoder, number);
  };
  const deleted = new Map<number, { clock: number; length: number }[]>();
  const markDeleted = ({ client, clock }: Y.ID, length: number): void => {
    if (!deleted.has(client)) deleted.set(client, []);
    deleted.get(client)!.push({ clock, length });
  };

  write(draft.items.size);
  for (const [client, items] of draft.items) {
    write(items.length, client, items[0]!.id.clock);
    for (const item of items) {
      const head = draft.head(item.parentSub!);
      if (head?.entry && Y.compareIDs(head.id, item.id))
        item.content = new Y.ContentAny([head.entry]);
      else markDeleted(item.id, item.length);
      item.write(encoder, 0);
    }
  }

  for (const key of draft.heads.keys()) {
    const replaced = draft.committedHead(key);
    if (replaced?.entry) markDeleted(replaced.id, 1);
  }
  write(deleted.size);
  for (const [client, ranges] of deleted) {
    write(client, ranges.length);
    for (const { clock, length } of ranges.sort((a, b) => a.clock - b.clock)) write(clock, length);
  }
  return encoder.toUint8Array();
}
