import * as Y from "yjs";
import { syncFrame } from "../socket/frames";

const NOTHING_MORE = syncFrame("step2", new Uint8Array([0, 0]));
const MAX_TAIL = 200;

/** What a joiner is sent: a cached snapshot, and the frames that were broadcast since it was made. */
export class JoinFrames {
  private frames: Buffer[] = [];

  constructor(private readonly doc: Y.Doc) {}

  append(frame: Buffer): void {
    if (this.frames.length > MAX_TAIL) this.forget();
    if (this.frames.length > 0) this.frames.push(frame);
  }

  forget(): void {
    this.frames = [];
  }

  /** The answer to sync step 1. The client's `synced` comes with the last frame. */
  answer(stateVector: Uint8Array): Buffer[] {
    const frames = [syncFrame("step1", Y.encodeStateVector(this.doc))];
    if (stateVector[0] !== 0)
      return [...frames, syncFrame("step2", Y.encodeStateAsUpdate(this.doc, stateVector))];
    if (this.frames.length === 0)
      this.frames.push(syncFrame("update", Y.encodeStateAsUpdate(this.doc)));
    return [...frames, ...this.frames, NOTHING_MORE];
  }
}
