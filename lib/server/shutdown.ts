import { once } from "node:events";
import type { Server } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { log } from "@/lib/runtime/log";

const DRAIN_MS = 5000;
const DEADLINE_MS = 20_000;
const PARENT_CHECK_MS = 200;
const firstParent = process.ppid;

/**
 * Returns a function that stops taking connections, and waits for the requests that may be writing.
 * Reads are not waited for: a long poll would last for minutes, and its client asks again.
 */
export function drainer(server: Server): () => Promise<void> {
  const writes = new Set<Promise<unknown>>();
  server.on("request", (request, response) => {
    if (request.method === "GET") return;
    const write = once(response, "close").catch(() => {});
    writes.add(write);
    void write.then(() => writes.delete(write));
  });
  return async () => {
    server.close();
    await Promise.race([Promise.all(writes), sleep(DRAIN_MS)]);
    server.closeAllConnections();
  };
}

export function stopOnSignal(stop: () => Promise<void>): void {
  let stopping = false;

  // A repeat is ignored: Ctrl-C arrives twice, from the terminal and through npm.
  function onSignal(signal: string): void {
    if (stopping) return;
    stopping = true;
    log.info({ signal }, "stopping");
    const late = sleep(DEADLINE_MS).then(() => Promise.reject(new Error("It took too long.")));
    Promise.race([stop(), late]).then(
      () => process.exit(0),
      (err: unknown) => {
        log.error({ err }, "could not stop cleanly");
        process.exit(1);
      },
    );
  }

  process.on("SIGTERM", onSignal).on("SIGINT", onSignal);

  // npx, or a package's script, starts this through a shell that dies of SIGTERM in our place.
  if (/^\W?planroom\W?( serve)?$/.test(process.env.npm_lifecycle_script ?? ""))
    setInterval(() => process.ppid !== firstParent && onSignal("SIGTERM"), PARENT_CHECK_MS).unref();
}
