import { Duplex } from "node:stream";
import type { MessagePort } from "node:worker_threads";

/**
 * What `pg` needs of a socket, over a port to the database's thread. It writes a query's protocol
 * messages corked, so a query is one hop there and one back, and nothing else can connect.
 */
export class PortSocket extends Duplex {
  constructor(private readonly port: MessagePort) {
    super({ allowHalfOpen: false });
    port.on("message", (reply: Uint8Array) => this.push(reply));
    port.on("close", () => this.destroy());
  }

  connect(): void {
    process.nextTick(() => this.emit("connect"));
  }

  setNoDelay(): void {}

  ref(): void {}

  override _read(): void {}

  override _writev(writes: { chunk: Buffer }[], done: () => void): void {
    postBytes(
      this.port,
      writes.map(({ chunk }) => chunk),
    );
    done();
  }

  override _final(done: () => void): void {
    this.port.close();
    done();
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    this.port.close();
    done(error);
  }
}

export function postBytes(port: MessagePort, chunks: Uint8Array[]): void {
  // Not Buffer.concat: a small Buffer shares its memory with others, and cannot be handed over.
  const bytes = new Uint8Array(chunks.reduce((sum, chunk) => sum + chunk.length, 0));
  let offset = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, offset);
    offset += chunk.length;
  }
  port.postMessage(bytes, [bytes.buffer]);
}
