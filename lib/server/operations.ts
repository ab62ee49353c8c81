/**
 * What the operator's shell asks of the database. Embedded Postgres admits one process, so a server
 * that has it open does the work itself, on a loopback port whose key is in the data folder.
 */
import { hash, randomBytes } from "node:crypto";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { resetLinkFor } from "@/lib/access/password-reset";
import { writePrivateFile } from "@/lib/cli/credentials";
import { dump } from "@/lib/db/backup/dump";
import { pool } from "@/lib/db/client";
import { copyPath, makeCopy, removeCopy } from "@/lib/db/embedded/copy";
import { isLocked } from "@/lib/db/embedded/lock";
import { clusterPath } from "@/lib/db/embedded/start";
import { connectPostgres, type DatabaseConfig, openDatabase } from "@/lib/db/open";
import { messageOf, Problem } from "@/lib/model/problem";
import { config } from "@/lib/runtime/config";

function addressFile(): string {
  return join(config().PLANROOM_DATA_DIR, "operations-url");
}

export async function serveOperations(): Promise<void> {
  // A backup that was interrupted leaves its copy behind.
  await removeCopy(config().PLANROOM_DATA_DIR);
  const key = randomBytes(32).toString("hex");
  const server = createServer(async (request, response) => {
    const [, given = "", operation] = request.url!.split("/");
    try {
      if (hash("sha256", given) !== hash("sha256", key)) throw new Error("Wrong key.");
      if (operation === "copy") response.end(await makeCopy(pool(), config().PLANROOM_DATA_DIR));
      else response.end(await resetLinkFor(await text(request)));
    } catch (error) {
      response.writeHead(400).end(messageOf(error));
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  await writePrivateFile(addressFile(), `http://127.0.0.1:${port}/${key}`);
}

/** Undefined where this process can open the database itself. */
async function askServer(operation: string, body?: string): Promise<Response | undefined> {
  const { DATABASE_URL, PLANROOM_DATA_DIR } = config();
  if (DATABASE_URL) return undefined;
  if (!existsSync(clusterPath(PLANROOM_DATA_DIR))) {
    throw new Problem(
      "not-found",
      `There is no database in ${PLANROOM_DATA_DIR}. Set PLANROOM_DATA_DIR or DATABASE_URL as for the server.`,
    );
  }
  if (!isLocked(PLANROOM_DATA_DIR)) return undefined;
  const response = await readFile(addressFile(), "utf8")
    .then((url) => fetch(`${url}/${operation}`, { method: "POST", body }))
    .catch(() => {
      throw new Problem("unavailable", "The database is being opened or closed. Try again soon.");
    });
  if (!response.ok) throw new Problem("invalid", await response.text());
  return response;
}

export async function* backupLines(): AsyncGenerator<string> {
  if (!(await askServer("copy"))) return yield* linesOf(config());
  const folder = config().PLANROOM_DATA_DIR;
  try {
    yield* linesOf({ PLANROOM_DATA_DIR: copyPath(folder) });
  } finally {
    await removeCopy(folder);
  }
}

async function* linesOf(database: DatabaseConfig): AsyncGenerator<string> {
  // Not migrated: a backup is what one takes before an upgrade.
  const postgres = await connectPostgres(database);
  try {
    yield* dump(postgres.pool);
  } finally {
    await postgres.close();
  }
}

export async function resetLink(email: string): Promise<string> {
  const response = await askServer("reset-link", email);
  if (response) return response.text();
  const close = await openDatabase(config());
  return resetLinkFor(email).finally(close);
}
