/** A thread with a bus of its own, which answers each `ping` with a `pong`. */
import { parentPort, workerData } from "node:worker_threads";
import { publish, subscribe } from "@/lib/db/bus";
import { startRelay } from "@/lib/db/relay";

subscribe("ping", (payload) => publish("pong", payload));
await startRelay(workerData as string);
parentPort!.postMessage("listening");
