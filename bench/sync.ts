/**
 * Live sync against Hocuspocus and @y/websocket-server, each with its own client.
 *
 *     npx tsx bench/sync.ts [hot] [many] [join] [--runs 3] [--seconds 10] [--only Planroom]
 */
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import * as Y from "yjs";
import type { TestPostgres } from "@/test/support/postgres";
import { note } from "@/test/sync/entries";
import { percentile } from "./support/report";
import { COMMENT, HOT_ROOM, MANY_ROOMS, startLoad, type Workload } from "./sync/load";
import { cpuMs, median, printRows } from "./sync/measure";
import { startHocuspocus, startYWebsocket } from "./sync/peers";
import { startPlanroom } from "./sync/planroom";
import { runOnPostgres } from "./sync/run";
import type { Target } from "./sync/target";

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    runs: { type: "string", default: "3" },
    seconds: { type: "string", default: "10" },
    only: { type: "string", default: "" },
  },
});

const WARM_UP_MS = 20_000;
const JOIN = { notes: 5000, times: 40 };

const TARGETS: Record<string, (postgresUrl: string) => Promise<Target>> = {
  "Planroom, page's client": (url) => startPlanroom(url, { people: 100 }),
  "Planroom, stock client": (url) => startPlanroom(url, { people: 100, stock: true }),
  Hocuspocus: (url) => startHocuspocus(url),
  "Hocuspocus, flushDelay 25": (url) => startHocuspocus(url, 25),
  "@y/websocket-server": startYWebsocket,
};

async function measureLoad(workload: Workload, target: Target, postgres: TestPostgres) {
  const postgresPid = parseInt(readFileSync(postgres.pidFile, "utf8"));
  const load = await startLoad(target, workload);
  await sleep(WARM_UP_MS);
  const before = [cpuMs(target.pid), cpuMs(postgresPid)];
  const { latencies, selections } = await load.during(sleep(Number(options.seconds) * 1000));
  const [server, database] = [target.pid, postgresPid].map(
    (pid, index) => ((cpuMs(pid) - before[index]) * 1000) / latencies.length,
  );
  await load.stop();
  return {
    "CPU an operation, µs": server + database,
    "Postgres's share, µs": database,
    "p50, ms": median(latencies),
    "p99, ms": percentile(latencies, 0.99),
    "Presence p50, ms": median(selections),
    Operations: latencies.length,
  };
}

async function measureJoin(target: Target) {
  const room = await target.createRoom();
  const [writer, witness] = [await target.join(room, 0), await target.join(room, 1)];
  for (let written = 1; written <= JOIN.notes; written++) {
    writer.put(note(writer.author, COMMENT));
    if (written % 25 === 0) await sleep(60);
  }
  while (witness.root.size < JOIN.notes) await sleep(100);
  const size = Y.encodeStateAsUpdate(witness.root.doc!).length;
  await sleep(3000);

  const [arrived, applied] = [[], []];
  for (let joins = 0; joins < JOIN.times; joins++) {
    const start = performance.now();
    let bytes = 0;
    const client = await target.join(room, 1, (count) => {
      if (bytes < size && (bytes += count) >= size) arrived.push(performance.now() - start);
    });
    applied.push(performance.now() - start);
    client.destroy();
    await sleep(50);
  }
  for (const client of [writer, witness]) client.destroy();
  return { "Until received, ms": median(arrived), "Until applied, ms": median(applied) };
}

function compare(
  title: string,
  measure: (target: Target, postgres: TestPostgres) => Promise<object>,
) {
  return async (postgres: TestPostgres) => {
    const servers = Object.keys(TARGETS).filter((server) => server.match(options.only));
    const results = servers.map(() => []);
    // In turns, so that a busy minute on the machine is not one server's alone.
    for (let run = 0; run < Number(options.runs); run++) {
      for (const [index, server] of servers.entries()) {
        const target = await TARGETS[server](postgres.url);
        results[index].push(await measure(target, postgres).finally(target.close));
      }
    }
    const medians = (runs) =>
      Object.keys(runs[0]).map((figure) => [figure, median(runs.map((run) => run[figure]))]);
    printRows(
      title,
      servers.map((Server, index) => ({ Server, ...Object.fromEntries(medians(results[index])) })),
    );
  };
}

await runOnPostgres(
  {
    hot: compare(
      "Hot room: 100 clients, 20 writers, 200 operations a second, presence at 2 Hz",
      (...on) => measureLoad(HOT_ROOM, ...on),
    ),
    many: compare("100 rooms of 5: one operation a second each, presence at 2 Hz", (...on) =>
      measureLoad(MANY_ROOMS, ...on),
    ),
    join: compare("Joining a loaded room of 5,000 notes", measureJoin),
  },
  positionals,
);
