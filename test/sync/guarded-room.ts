import * as Y from "yjs";
import { checkChanges } from "@/lib/sync/guard/check-entry";
import { stageUpdate } from "@/lib/sync/guard/check-update";
import { decodeUpdate } from "@/lib/sync/guard/decode-update";
import { Draft } from "@/lib/sync/guard/draft";
import { encodeDraft } from "@/lib/sync/guard/encode-draft";
import { RoomState } from "@/lib/sync/guard/room-state";
import { clientIdIn, ROOT } from "@/lib/sync/protocol";

export const [ANN, BOB] = ["ann", "bob"].map((id, index) => ({
  author: { id, kind: "member", name: id, slot: index + 1 },
  canWrite: true,
}));

/** The guard and a room's state, with no database or socket. */
export class GuardedRoom extends RoomState {
  facts = { kind: "plan", versionLengths: [100], erasedVersions: [] };
  /** Another process's copy, which has only the log. */
  reader = new RoomState();
  private tabs = 0;

  /** Checks `[sender, update]` pairs as one batch, and applies it. */
  accept(...batch) {
    const draft = new Draft(this);
    for (const [sender, update] of batch) {
      stageUpdate(draft, sender, decodeUpdate(update));
      Array.from(checkChanges(draft));
    }
    const [update] = encodeDraft(draft);
    this.integrate(draft);
    this.reader.apply(update);
    return { draft, update };
  }

  /** A client that has the room as it is now. */
  tab(sender, { random32 = ++this.tabs, gc = true } = {}) {
    const doc = new Y.Doc({ gc });
    doc.clientID = clientIdIn(sender.author.slot, random32);
    Y.applyUpdate(doc, Y.encodeStateAsUpdate(this.doc));
    const root = doc.getMap(ROOT);
    /** The update that a change makes. */
    function edit(change) {
      let made;
      doc.once("update", (update) => (made = update));
      doc.transact(() => change(root));
      return made;
    }
    const put = (entry) => edit(() => root.set(`${entry.author}/${entry.id}`, entry));
    return { sender, doc, root, edit, put };
  }
}
