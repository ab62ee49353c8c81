/**
 * How long a backup of the embedded database takes, and how long it keeps a request waiting.
 *
 *     npx tsx bench/backup.ts [--reviews 5000] [--images 300]
 */
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import sql from "sql-template-tag";
import { db, pool } from "@/lib/db/client";
import { openDatabase } from "@/lib/db/open";
import { randomId } from "@/lib/model/id";
import { catchUp } from "@/lib/reviews/record/search/indexer";
import { planroom } from "@/test/support/cli";
import { seed } from "./search/seed";
import { readDocuments } from "./support/corpus";
import { printTable, timed } from "./support/report";
import { withServer } from "./support/with-server";

const { values: options } = parseArgs({
  options: {
    reviews: { type: "string", default: "5000" },
    images: { type: "string", default: "300" },
  },
});

/** Returns the database's size in MB. Each image is 1 MB and, like a real one, does not compress. */
async function fill(storage): Promise<number> {
  const close = await openDatabase(storage.env);
  await seed(readDocuments(), Number(options.reviews));
  await catchUp(sql`true`);
  const { id: reviewId, ownerId: authorId } = await db().Review.firstOrThrow();
  for (let n = 0; n < Number(options.images); n++) {
    const image = { id: randomId(), mediaType: "image/png", data: randomBytes(1e6) };
    await db().Attachment.create({ ...image, reviewId, authorId });
  }
  await pool().query("VACUUM ANALYZE");
  const { rows } = await pool().query("SELECT pg_database_size(current_database()) / 1e6 AS size");
  await close();
  return Number(rows[0].size);
}

await withServer(true, async ({ server, storage }) => {
  await server.kill("SIGTERM");
  const size = await fill(storage);
  await server.start();

  const file = join(storage.env.PLANROOM_DATA_DIR, "bench.backup");
  let [running, longest] = [true, 0];
  const backingUp = timed(async () => {
    const { code, stderr } = await planroom(["backup", file], { env: storage.env });
    running = false;
    assert.equal(code, 0, stderr);
  });
  while (running) {
    longest = Math.max(longest, await timed(() => server.api("GET /me", {})));
    await sleep(20);
  }
  printTable(
    ["Database, MB", "Backup, ms", "Longest wait, ms"],
    [[size, await backingUp, longest]],
  );
});
