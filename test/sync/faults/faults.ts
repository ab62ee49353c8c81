/** Each fault breaks something under load, and mends it. Clients must recover by themselves. */
import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { pick } from "@/bench/support/corpus";
import { LISTENER_NAME } from "@/lib/db/relay";
import { startServer } from "@/test/support/server";
import { createStorage, query } from "@/test/support/storage";
import { message, openSocket, syncUrl, until } from "../clients";
import type { Crowd } from "./crowd";
import type { Deployment } from "./deployment";

export interface Scene extends Deployment {
  crowd: Crowd;
  random: () => number;
  stampede: number;
}

type Fault = (scene: Scene) => Promise<unknown>;

const ASK_FOR_ALL = message(0, 0, new Uint8Array([0]));
const STALL = `CREATE OR REPLACE FUNCTION stall() RETURNS %s AS
  'BEGIN PERFORM pg_sleep(600); END' LANGUAGE plpgsql`;
const STALLED = `FROM pg_stat_activity WHERE wait_event = 'PgSleep' AND datname = current_database()`;

async function restart(servers, signal = "SIGKILL", meanwhile = async () => {}) {
  await Promise.all(servers.map((server) => server.kill(signal)));
  await meanwhile();
  await Promise.all(servers.map((server) => server.start()));
}

async function eventually(check: () => Promise<unknown>) {
  while (!(await check().catch(() => false))) await sleep(50);
}

async function databaseIsBack({ servers }: Scene) {
  for (const { url } of servers)
    await eventually(async () => (await fetch(`${url}/api/health`)).ok);
}

function openSocketIn({ url, crowd, members }: Scene, index = 0) {
  return openSocket(syncUrl(url), crowd.reviewIds[0], members[index % members.length].headers);
}

/** Kills a first start, and checks that the next one finishes the job. */
async function crashFirstStart({ postgres }: Scene, wipe, crashPoint, mend = async (_) => {}) {
  const storage = await createStorage(postgres?.url ?? "");
  const server = await startServer({ storage });
  try {
    await server.kill();
    await wipe(storage.env);
    const starting = server.start().catch(() => {});
    await Promise.race([crashPoint(storage.env), starting]);
    await restart([server], "SIGKILL", () => mend(storage.env));
    assert((await server.api("POST /reviews", { content: "# Plan" })).id);
  } finally {
    await server.close();
    await storage.remove();
  }
}

const EVERYWHERE: Record<string, Fault> = {
  "kill -9 of every process": ({ crowd, servers }) => crowd.audit(() => restart(servers)),

  "a clean restart": ({ random, servers }) => restart([pick(random, servers)], "SIGTERM"),

  async "a tab closed while offline"({ crowd, random }) {
    const person = pick(random, crowd.people);
    person.device.cut();
    await sleep(500);
    crowd.openTab(person);
    person.device.online = true;
  },

  async "a client that never reads"(scene) {
    const { socket, destroy } = await openSocketIn(scene);
    socket.pause();
    for (let asked = 0; asked < 6; asked++) {
      socket.send(ASK_FOR_ALL, () => {});
      await sleep(350);
    }
    await Promise.all(scene.crowd.people.map(({ tab }) => tab.whenSaved()));
    destroy();
  },

  async "clients reconnecting all at once"(scene) {
    await restart(scene.servers);
    const joins = Array.from({ length: scene.stampede }, async (_, index) => {
      const client = await openSocketIn(scene, index);
      client.socket.send(ASK_FOR_ALL);
      assert.equal(await client.outcome(), "saved");
      return client;
    });
    for (const { destroy } of await Promise.all(joins)) destroy();
  },
};

const EMBEDDED: Record<string, Fault> = {
  "a crash during the first migration": (scene) =>
    crashFirstStart(
      scene,
      (env) => rmSync(env.PLANROOM_DATA_DIR, { recursive: true }),
      () => sleep(scene.random() * 6000),
    ),
};

const POSTGRES: Record<string, Fault> = {
  async "kill -9 of each process in turn"({ servers }) {
    for (const server of servers) await restart([server]);
  },

  async "a Postgres restart"(scene) {
    const { postgres, crowd } = scene;
    await postgres.stop("fast");
    const truthful = (status) => status === "delayed" || status === "offline";
    await Promise.all(crowd.people.map(({ tab }) => until(tab.status, truthful)));
    const statusOf = async (path: string) => (await fetch(scene.url + path)).status;
    assert.deepEqual(
      [await statusOf("/api/health"), await statusOf("/api/health/live")],
      [503, 200],
    );
    await postgres.start();
    await databaseIsBack(scene);
  },

  "a crash of Postgres and every process": (scene) =>
    scene.crowd.audit(async () => {
      const crashed = scene.postgres.stop("immediate");
      await restart(scene.servers, "SIGKILL", () => crashed.then(scene.postgres.start));
    }),

  "a lost LISTEN connection": ({ sql }) =>
    sql(`SELECT pg_terminate_backend(pid) FROM pg_stat_activity
         WHERE application_name = '${LISTENER_NAME}'`),

  async "a failing write in one room"({ sql, crowd }) {
    const [failing] = crowd.reviewIds;
    await sql(
      `ALTER TABLE "RoomUpdate" ADD CONSTRAINT fails CHECK ("reviewId" <> '${failing}') NOT VALID`,
    );
    await sleep(500);
    const others = crowd.people.filter(({ ticket }) => ticket.reviewId !== failing);
    await Promise.all(others.map(({ tab }) => tab.whenSaved()));
    await sql(`ALTER TABLE "RoomUpdate" DROP CONSTRAINT fails`);
  },

  async "a crash during compaction"({ sql, crowd, servers }) {
    await sql(`${STALL.replace("%s", "trigger")};
      CREATE TRIGGER stall AFTER DELETE ON "RoomUpdate" EXECUTE FUNCTION stall()`);
    await eventually(async () => (await sql(`SELECT 1 ${STALLED}`)).length);
    const mend = () =>
      sql(`SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = 'planroom';
           DROP FUNCTION stall CASCADE`);
    await crowd.audit(() => restart(servers, "SIGKILL", mend));
  },

  "a crash during a migration": (scene) =>
    crashFirstStart(
      scene,
      ({ DATABASE_URL }) =>
        query(
          DATABASE_URL,
          `DROP SCHEMA public CASCADE; CREATE SCHEMA public; ${STALL.replace("%s", "event_trigger")};
           CREATE EVENT TRIGGER stall ON ddl_command_end WHEN TAG IN ('CREATE INDEX')
           EXECUTE FUNCTION stall()`,
        ),
      ({ DATABASE_URL }) =>
        eventually(async () => (await query(DATABASE_URL, `SELECT 1 ${STALLED}`)).length),
      ({ DATABASE_URL }) =>
        query(
          DATABASE_URL,
          `SELECT pg_terminate_backend(pid) ${STALLED}; DROP FUNCTION stall CASCADE`,
        ),
    ),
};

export const FAULTS = {
  embedded: { ...EVERYWHERE, ...EMBEDDED },
  postgres: { ...EVERYWHERE, ...POSTGRES },
};
