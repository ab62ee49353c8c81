/**
 * What one process holds, on Postgres.
 *
 *     npx tsx bench/sync-capacity.ts [connections] [history] [neighbours] [--minutes 10]
 */
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import * as Y from "yjs";
import { pool } from "@/lib/db/client";
import { openDatabase } from "@/lib/db/open";
import { LIMITS } from "@/lib/model/limits";
import { Hub } from "@/lib/sync/room/hub";
import { compact } from "@/lib/sync/storage/compact";
import { note } from "@/test/sync/entries";
import { percentile, timed } from "./support/report";
import { COMMENT, startLoad } from "./sync/load";
import { median, printRows, residentMiB } from "./sync/measure";
import { startPlanroom } from "./sync/planroom";
import { runOnPostgres } from "./sync/run";
import type { Client } from "./sync/target";

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { minutes: { type: "string", default: "10" } },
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

function largeInputs() {
  const lines = (count: number, line: (n: number) => string) =>
    Array.from({ length: count }, (_, n) => line(n)).join("");
  const step = (n: number) => `- Step ${n} moves **one table** to the \`new\` cluster.\n`;
  const file = (n: number) =>
    `--- a/src/${n}.ts\n+++ b/src/${n}.ts\n@@ -0,0 +1,150 @@\n` +
    lines(150, (line) => `+export const value${line} = compute(${n}, ${line});\n`);
  const imported = (count: number) => ({
    shareUrl: JSON.stringify({
      p: lines(count, step),
      a: Array.from({ length: count }, (_, n) => ["C", `Step ${n} moves`, COMMENT, "Ann"]),
    }),
  });
  return {
    Nothing: undefined,
    "A plan of 2 MiB": { content: lines(50_000, step).slice(0, LIMITS.planBytes) },
    "A diff of 3,000 files, 19 MiB": { content: lines(3000, file) },
    "An import of 2,000 notes": imported(2000),
    "An import of 20,000 notes": imported(LIMITS.entriesPerReview),
  };
}

async function neighbours(planroom: Planroom) {
  const inputs = Object.entries(largeInputs());
  const bodies = inputs.map(([name, input]) => [name, input && Buffer.from(JSON.stringify(input))]);
  async function submit(body: Buffer) {
    const reply = await fetch(`${planroom.servers[0].url}/api/v1/reviews`, {
      method: "POST",
      headers: { authorization: `Bearer ${planroom.token}`, "content-type": "application/json" },
      body,
    });
    if (!reply.ok) throw new Error(await reply.text());
    await reply.body.pipeTo(new WritableStream());
  }

  const load = await startLoad(planroom, {
    rooms: 4,
    clientsPerRoom: 2,
    writersPerRoom: 1,
    operationsPerSecond: 100,
    presenceHz: 2,
  });
  await sleep(3000);
  const rows = [];
  for (const [Submitted, body] of bodies) {
    const work = (body ? submit(body) : sleep(2000)).then(() => sleep(1000));
    const { latencies } = await load.during(work);
    const [p99, worst] = [percentile(latencies, 0.99), percentile(latencies, 1)];
    rows.push({ Submitted, "p99, ms": p99, "Worst, ms": worst, Operations: latencies.length });
  }
  await load.stop();
  printRows("Latency in other rooms, until a second after a large review is created", rows);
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
