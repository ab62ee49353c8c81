import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { messageOf } from "@/lib/model/problem";
import { openPglite } from "./pglite";
import { postBytes } from "./port-socket";

const parent = parentPort!;

/** Postgres has given up, on a full disk for one. PGlite would carry on with what is left of it. */
let panic: string | undefined;

const pglite = await openPglite(workerData as string, (line) => {
  if (/\b(PANIC|FATAL): /.test(line)) panic ??= line;
}).catch((error: unknown) => {
  throw new Error(`The database in ${workerData} cannot be opened: ${panic ?? messageOf(error)}`);
});
panic = undefined;

/** Jobs run strictly in order of arrival. One that fails is a fault, and ends the thread. */
let lastJob: Promise<unknown> = Promise.resolve();

function enqueue(job: () => Promise<unknown>): void {
  lastJob = lastJob.then(job);
}

let current: MessagePort | undefined;

/** A new connection inherits the one backend, so it must find nothing left by the one before. */
function accept(port: MessagePort): void {
  current?.close();
  current = port;
  enqueue(async () => {
    await pglite.exec("ROLLBACK");
    await pglite.exec("DISCARD ALL");
  });
  port.on("message", (request: Uint8Array) => {
    if (port === current) enqueue(() => answer(port, request));
  });
}

async function answer(port: MessagePort, request: Uint8Array): Promise<void> {
  const reply: Uint8Array[] = [];
  await pglite.execProtocolRawStream(request, {
    onRawData: (bytes) => reply.push(bytes.slice()),
  });
  if (panic) throw new Error(panic);
  if (reply.length > 0) postBytes(port, reply);
}

parent.on("message", (message: MessagePort | "stop") => {
  if (message === "stop") enqueue(() => pglite.close().then(() => process.exit()));
  else accept(message);
});
parent.postMessage("ready");
