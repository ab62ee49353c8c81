import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { seededRandom } from "@/bench/support/corpus";
import { connectPostgres } from "@/lib/db/open";
import { Crowd } from "./crowd";
import { type Database, deploy } from "./deployment";
import { FAULTS, type Scene } from "./faults";

const PATIENCE_MS = 180_000;

export interface FaultRun {
  database: Database;
  /** Decides what is written and broken. The timing is the machine's. */
  seed: number;
  /** Names from `FAULTS`, in order. */
  faults: string[];
  /** How many clients reconnect at once. */
  stampede: number;
  afterFault?: (name: string, scene: Scene) => void;
}

/** Throws if anything that a client was promised is lost, duplicated or divergent. */
export async function runFaults({ database, seed, faults, stampede, afterFault }: FaultRun) {
  const deployment = await deploy(database, 6);
  const crowd = new Crowd(deployment, seededRandom(seed));
  const scene = { ...deployment, crowd, stampede, random: seededRandom(seed + 1) };
  try {
    await crowd.start(2);
    for (const name of faults) {
      await within("saving", Promise.all(crowd.people.map(({ tab }) => tab.whenSaved())));
      await sleep(200 + scene.random() * 500);
      await within(name, FAULTS[database][name](scene));
      afterFault?.(name, scene);
    }
    const expected = await within("converging", crowd.settle());
    crowd.close();

    await Promise.all(deployment.servers.map((server) => server.kill()));
    await checkTables(deployment.storage, expected);
    await Promise.all(deployment.servers.map((server) => server.start()));
    assert.deepEqual(await crowd.stored(), expected);
    return { notes: expected.size, writes: crowd.writes };
  } finally {
    crowd.close();
    await deployment.close();
  }
}

/** Turns a hang into a failure that says where. */
function within<T>(step: string, work: Promise<T>): Promise<T> {
  const late = sleep(PATIENCE_MS, undefined, { ref: false });
  return Promise.race([work, late.then(() => assert.fail(`No end to: ${step}`))]);
}

/** The rows match the rooms, and the timeline has each note's arrival, and no step twice. */
async function checkTables(storage, expected: Map<string, string>) {
  const { pool, close } = await connectPostgres(storage.env);
  const pairs = async (text: string) => (await pool.query({ text, rowMode: "array" })).rows;
  try {
    const rows = await pairs(`SELECT id, value->>'text' FROM "Entry" WHERE kind = 'annotation'`);
    assert.deepEqual(new Map(rows), expected);
    const balance = await pairs(
      `SELECT "entryId", sum(CASE type WHEN 'note.added' THEN 1 WHEN 'note.deleted' THEN -1 END) AS n
       FROM "Event" WHERE type LIKE 'note.%' GROUP BY 1`,
    );
    for (const [id, count] of balance) assert.equal(Number(count), Number(expected.has(id)), id);
    assert(new Set(balance.map(([id]) => id)).size >= expected.size);
    const repeated = await pairs(
      `SELECT "entryId", type FROM "Event" WHERE type LIKE 'note.%'
       GROUP BY 1, 2, detail->'text' HAVING count(*) > 1`,
    );
    assert.deepEqual(repeated, []);
  } finally {
    await close();
  }
}
