/**
 * What one process holds, on Postgres.
 *
 *     npx tsx bench/sync-capacity.ts [connections] [history] [neighbours] [--minutes 10]
 *       [--documents <folder or .jsonl>]
 */
import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { mkdtempDisposable } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs, promisify } from "node:util";
import * as Y from "yjs";
import { pool } from "@/lib/db/client";
import { openDatabase } from "@/lib/db/open";
import { LIMITS } from "@/lib/model/limits";
import { encodeLink, PLANNOTATOR_PORTAL } from "@/lib/share/link";
import { Hub } from "@/lib/sync/room/hub";
import { compact } from "@/lib/sync/storage/compact";
import { note } from "@/test/sync/entries";
import { readDocuments } from "./support/corpus";
import { percentile, timed } from "./support/report";
import { COMMENT, startLoad } from "./sync/load";
import { median, printRows, residentMiB } from "./sync/measure";
import { startPlanroom } from "./sync/planroom";
import { runOnPostgres } from "./sync/run";
import type { Client } from "./sync/target";
import { diffPiece, documentPiece, plan, textOf } from "./wide/inputs";

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { minutes: { type: "string", default: "10" }, documents: { type: "string" } },
});

type Planroom = Awaited<ReturnType<typeof startPlanroom>>;

/** One of a fixed number of notes, so that the rooms stop growing. */
function anyOf(count: number, { author }: Client) {
  const id = `${author}-${Math.floor(Math.random() * count)}`;
  return note(author, `${COMMENT} ${Math.random()}`, { id });
}

async function connections(planroom: Planroom) {
  const rows = [];
  const sample = (When: string, Operations = 0) =>
    rows.push({ When, "Resident, MiB": residentMiB(planroom.pid), Operations });
  sample("Started");
  const load = await startLoad(
    planroom,
    {
      rooms: 500,
      clientsPerRoom: 10,
      writersPerRoom: 2,
      operationsPerSecond: 100,
      presenceHz: 0.1,
    },
    (writer) => anyOf(5, writer),
  );
  sample("Connected");
  for (let minute = 1; minute <= Number(options.minutes); minute++)
    sample(`Minute ${minute}`, (await load.during(sleep(60_000))).latencies.length);
  await load.stop();
  printRows("5,000 connections in 500 rooms, 100 edits and 500 selections a second", rows);
}

async function history(planroom: Planroom) {
  const reviewId = await planroom.createRoom();
  const joins = Array.from({ length: 10 }, (_, person) => planroom.join(reviewId, person));
  const writers = await Promise.all(joins);
  for (let round = 0; round < 10_000; round++) {
    for (const writer of writers) writer.put(anyOf(200, writer));
    if (round % 10 === 0) await sleep(30);
  }
  await sleep(1000);
  for (const writer of writers) writer.destroy();
  await planroom.servers[0].kill();

  const close = await openDatabase(planroom.servers[0].env);
  async function measure(Room: string) {
    const times = [];
    while (times.length < 9) times.push(await timed(() => new Hub().open(reviewId)));
    const { rowCount } = await pool().query(`SELECT FROM "RoomUpdate" WHERE "reviewId" = $1`, [
      reviewId,
    ]);
    return { Room, "Rows in the log": rowCount, "Load, ms": median(times) };
  }
  const rows = [await measure("As kill -9 left it")];
  const { seq, state } = (await new Hub().open(reviewId)).replica;
  await compact(pool(), reviewId, seq, Y.encodeStateAsUpdate(state.doc));
  rows.push(await measure("Its snapshot alone"));
  await close();
  printRows("Loading a room of 2,000 notes after 100,000 operations", rows);
}

/** The longest text of whole pieces that a limit lets through. */
function largest(piece, limit: number): string {
  const sample = textOf(piece, limit * 0.9);
  return textOf(piece, (limit * 0.98 * sample.length) / Buffer.byteLength(sample));
}

function largeInputs() {
  const piece = documentPiece(readDocuments(options.documents));
  const { content: p, quoted } = plan(piece, 40);
  const link = (count: number) => {
    const quote = (n: number) => quoted[n % quoted.length].originalText;
    const a = Array.from({ length: count }, (_, n) => ["C", quote(n), COMMENT, "Ann"]);
    return encodeLink({ p, a }, PLANNOTATOR_PORTAL);
  };
  const content = largest(diffPiece(), LIMITS.diffBytes);
  const params = { name: "submit_review", arguments: { content } };
  return {
    Nothing: [],
    "A plan of 2 MiB": ["/api/v1/reviews", { content: largest(piece, LIMITS.planBytes) }],
    "A diff of 20 MiB": ["/api/v1/reviews", { content }],
    "The same through MCP": ["/mcp", { jsonrpc: "2.0", id: 1, method: "tools/call", params }],
    "A link with 2,000 notes": ["/api/v1/reviews", { shareUrl: link(2000) }],
    "A link with 20,000 notes": ["/api/v1/reviews", { shareUrl: link(LIMITS.entriesPerReview) }],
  };
}

async function neighbours(planroom: Planroom) {
  await using folder = await mkdtempDisposable(join(tmpdir(), "planroom-bench-"));
  const requests = Object.entries(largeInputs()).map(([name, [path, input]]) => {
    const body = input && join(folder.path, name);
    if (body) writeFileSync(body, JSON.stringify(input));
    return { name, path, body };
  });
  const headers = [
    `authorization: Bearer ${planroom.token}`,
    "accept: application/json, text/event-stream",
    "content-type: application/json",
  ].flatMap((header) => ["--header", header]);
  // From another process: copying megabytes would stall this one, which times the rooms.
  const send = (path: string, body?: string) =>
    promisify(execFile)("curl", [
      ...["--fail", "--output", "/dev/null", ...headers],
      ...(body ? ["--data-binary", `@${body}`] : []),
      planroom.servers[0].url + path,
    ]);
  const submitAndIndex = (path, body) => send(path, body).then(() => send("/api/v1/reviews?q=qz"));

  const load = await startLoad(planroom, {
    rooms: 4,
    clientsPerRoom: 2,
    writersPerRoom: 1,
    operationsPerSecond: 100,
    presenceHz: 2,
  });
  await sleep(3000);
  const rows = [];
  for (const { name, path, body } of requests) {
    const runs = [];
    while (runs.length < 5) {
      const work = (body ? submitAndIndex(path, body) : sleep(2000)).then(() => sleep(300));
      runs.push((await load.during(work)).latencies);
    }
    rows.push({
      Submitted: name,
      "p99, ms": median(runs.map((latencies) => percentile(latencies, 0.99))),
      "Worst of all, ms": percentile(runs.flat(), 1),
      Operations: runs.flat().length,
    });
  }
  await load.stop();
  printRows("Latency in other rooms while a large review is created and indexed, 5 runs", rows);
}

function onNewServer(benchmark: (planroom: Planroom) => Promise<void>) {
  return async ({ url }) => {
    const planroom = await startPlanroom(url, { people: 10 });
    await benchmark(planroom).finally(planroom.close);
  };
}

await runOnPostgres(
  {
    connections: onNewServer(connections),
    history: onNewServer(history),
    neighbours: onNewServer(neighbours),
  },
  positionals,
);
