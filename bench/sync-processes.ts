/**
 * Latency between two processes as the load rises, and the most that LISTEN/NOTIFY carries.
 *
 *     npx tsx bench/sync-processes.ts [latency] [notify]
 */
import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { percentile } from "./support/report";
import { HOT_ROOM, startLoad, type Workload } from "./sync/load";
import { median, printRows } from "./sync/measure";
import { startPlanroom } from "./sync/planroom";
import { runOnPostgres } from "./sync/run";

const SECONDS = 5;

/** The writer is on one process and the reader on the other. */
function pairs(operationsPerSecond: number): [string, Workload] {
  const workload = { rooms: 100, clientsPerRoom: 2, writersPerRoom: 1, presenceHz: 2 };
  return ["100 rooms of 2", { ...workload, operationsPerSecond }];
}

async function latency({ url }) {
  const workloads: [string, Workload][] = [
    [
      "One room of 20, with writers on both",
      { ...HOT_ROOM, clientsPerRoom: 20, writersPerRoom: 18 },
    ],
    ...[100, 300, 1000].map(pairs),
  ];
  const planroom = await startPlanroom(url, { people: 20, processes: 2 });
  const rows = [];
  for (const [Rooms, workload] of workloads) {
    const load = await startLoad(planroom, workload);
    await sleep(SECONDS * 1000);
    const { latencies } = await load.during(sleep(SECONDS * 1000));
    await load.stop();
    rows.push({
      Rooms,
      "Operations a second": workload.operationsPerSecond,
      Delivered: latencies.length / SECONDS,
      "p50, ms": median(latencies),
      "p99, ms": percentile(latencies, 0.99),
    });
  }
  await planroom.close();
  printRows("From a client of one process to a client of another", rows);
}

/** Like the bus: each connection listens, and sends its next batch when the last has gone. */
async function flood(url: string, processes: number, bytes: number) {
  const clients = Array.from({ length: processes }, () => new pg.Client(url));
  const delays = [];
  for (const client of clients) {
    await client.connect();
    await client.query("LISTEN flood");
  }
  clients[0].on("notification", ({ payload }) =>
    delays.push(performance.now() - parseFloat(payload)),
  );
  const end = performance.now() + SECONDS * 1000;
  const send = async (client: pg.Client) => {
    while (performance.now() < end)
      await client.query("SELECT pg_notify('flood', $1)", [`${performance.now()}`.padEnd(bytes)]);
  };
  await Promise.all(clients.map(send));
  await Promise.all(clients.map((client) => client.end()));
  return {
    Processes: processes,
    "Bytes each": bytes,
    "Notifications a second": delays.length / SECONDS,
    "p99, ms": percentile(delays, 0.99),
  };
}

async function notify({ url }) {
  const rows = [];
  for (const processes of [2, 4, 8, 16]) {
    for (const bytes of [200, 7900]) rows.push(await flood(url, processes, bytes));
  }
  printRows("LISTEN/NOTIFY at its limit, with every process sending and listening", rows);
}

await runOnPostgres({ latency, notify }, process.argv.slice(2));
