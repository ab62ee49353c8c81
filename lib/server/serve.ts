import { once } from "node:events";
import type { Server } from "node:http";
import { bootstrap } from "@/lib/access/bootstrap";
import { openDatabase } from "@/lib/db/open";
import { Problem } from "@/lib/model/problem";
import { startNotifier } from "@/lib/notify/worker";
import { startIndexer } from "@/lib/reviews/record/search/indexer";
import { publicUrl } from "@/lib/runtime/address";
import { config } from "@/lib/runtime/config";
import { log } from "@/lib/runtime/log";
import { taskPool } from "@/lib/runtime/offload";
import { closeRooms } from "@/lib/sync/server";
import { createHttpServer } from "./http";
import { startMetrics } from "./metrics";
import { serveOperations } from "./operations";
import type { Pages } from "./pages";
import { drainer, stopOnSignal } from "./shutdown";

/** Starts everything, and stops it on SIGTERM or SIGINT. */
export async function serve(startPages: () => Promise<Pages>): Promise<void> {
  log.level = config().PLANROOM_LOG_LEVEL;
  const [closeDatabase, pages] = await Promise.all([openDatabase(config()), startPages()]);
  logUncaught();
  const { setupUrl } = await bootstrap();
  if (!config().DATABASE_URL) await serveOperations();
  const stopNotifier = startNotifier();
  const stopIndexer = startIndexer();
  startMetrics();
  // Starts a thread now, so that the first review does not wait for one.
  taskPool();

  const server = createHttpServer(pages);
  const drain = drainer(server);
  stopOnSignal(async () => {
    await drain();
    await Promise.all([closeRooms(), stopNotifier(), stopIndexer()]);
    await closeDatabase();
  });
  await listen(server);

  // For people, and not in the log, which holds no secrets.
  const setUp = setupUrl
    ? `Create the first account with this one-time link:\n\n  ${setupUrl}\n\n`
    : "";
  process.stderr.write(`\nPlanroom is running at ${publicUrl()}\n${setUp}`);
}

/** In place of Next's handlers, which print no JSON. One stray error must not close every room. */
function logUncaught(): void {
  process.removeAllListeners("uncaughtException");
  process.on("uncaughtException", (err) => log.error({ err }, "uncaught error"));
}

async function listen(server: Server): Promise<void> {
  const { HOST, PORT } = config();
  try {
    await once(server.listen({ host: HOST, port: PORT, backlog: 4096 }), "listening");
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw new Problem(
      "invalid",
      code === "EADDRINUSE"
        ? `PORT ${PORT} is in use. Stop what is using it, or set PORT to another number.`
        : `Cannot listen on HOST ${HOST} and PORT ${PORT}: ${message}`,
    );
  }
}
