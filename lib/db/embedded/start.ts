import { once } from "node:events";
import { join } from "node:path";
import { MessageChannel, Worker } from "node:worker_threads";
import type { ClientConfig } from "pg";
import { log } from "@/lib/runtime/log";
import { workerPath } from "@/lib/runtime/paths";
import { lockFolder } from "./lock";
import { PortSocket } from "./port-socket";

export interface Embedded {
  /** For one `pg` client at a time: all connections are the same Postgres backend. */
  connection: ClientConfig;
  stop(): Promise<void>;
}

export function clusterPath(folder: string): string {
  return join(folder, "postgres");
}

/** Postgres runs in a thread of its own, so that a heavy query never stalls live traffic. */
export async function startEmbedded(folder: string): Promise<Embedded> {
  const unlock = lockFolder(folder);
  const workerData = clusterPath(folder);
  const worker = new Worker(workerPath("postgres-worker"), { workerData, execArgv: [] });
  worker.on("exit", unlock);
  await once(worker, "message");
  worker.on("error", (err) => log.error({ err }, "embedded Postgres failed")).on("exit", abandon);

  function stream(): PortSocket {
    const { port1, port2 } = new MessageChannel();
    worker.postMessage(port2, [port2]);
    return new PortSocket(port1);
  }

  return {
    connection: { stream, user: "postgres", database: "postgres", ssl: false },
    async stop() {
      worker.off("exit", abandon).postMessage("stop");
      await once(worker, "exit");
    },
  };
}

/** The next start recovers every commit. Going on without a database would help nobody. */
function abandon(): never {
  log.fatal("embedded Postgres stopped, so Planroom stops too");
  process.exit(1);
}
