import { once } from "node:events";
import { readFileSync } from "node:fs";
import { startPostgres } from "@/test/support/postgres";
import { startServer, type TestServer } from "@/test/support/server";
import { createStorage, type Storage } from "@/test/support/storage";

interface Stack {
  server: TestServer;
  storage: Storage;
  /** Absent for the embedded database, which is part of the server. */
  postgresPid?: number;
}

/** Runs `work` against a real server on a fresh database, then removes both, also on Ctrl+C. */
export async function withServer(
  { embedded, pages }: { embedded?: boolean; pages?: boolean },
  work: (stack: Stack) => Promise<void>,
) {
  const postgres = embedded ? undefined : await startPostgres();
  const postgresPid = postgres && parseInt(readFileSync(postgres.pidFile, "utf8"));
  const storage = await createStorage(postgres?.url ?? "");
  const server = await startServer({ storage, pages });
  const interrupted = ["SIGINT", "SIGTERM"].map(async (signal) => {
    await once(process, signal);
    throw new Error("Interrupted.");
  });
  try {
    await Promise.race([work({ server, storage, postgresPid }), ...interrupted]);
  } finally {
    await server.close();
    await storage.remove();
    await postgres?.remove();
  }
}
