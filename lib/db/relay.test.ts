import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { packagePath } from "@/lib/runtime/paths";
import { bundle } from "@/scripts/bundle";
import { useDatabase } from "@/test/support/database";
import { log } from "@/lib/runtime/log";
import { onBusReconnect, publish, subscribe } from "./bus";
import { pool } from "./client";
import { LISTENER_NAME } from "./relay";

test("a listener that throws does not keep a message from the others", () => {
  vi.spyOn(log, "error").mockImplementation(() => {});
  const heard: string[] = [];
  const stops = [
    subscribe("local", () => Promise.reject(new Error("expected in this test"))),
    subscribe("local", (payload) => heard.push(payload)),
  ];
  publish("local", "first");
  for (const stop of stops) stop();
  publish("local", "second");
  expect(heard).toEqual(["first"]);
});

describe.runIf(process.env.TEST_DATABASE_URL)("between processes", () => {
  const storage = useDatabase();
  const echoes: string[] = [];
  let peer: Worker;

  beforeAll(async () => {
    subscribe("pong", (payload) => echoes.push(payload));
    await bundle(["test/support/bus-echo.ts"], { outdir: "dist/test" });
    const workerData = storage().env.DATABASE_URL;
    peer = new Worker(packagePath("dist/test/bus-echo.js"), { workerData });
    await once(peer, "message");
  });
  afterAll(() => peer.terminate());

  test("messages arrive once and in order, whatever their size", async () => {
    const sent = ["", "same", "same", "한글 😀 ".repeat(20_000), "x".repeat(50_000), "last"];
    for (const payload of sent) publish("ping", payload);
    await expect.poll(() => echoes.at(-1), { timeout: 30_000 }).toBe("last");
    expect(echoes).toEqual(sent);
  });

  test("a lost connection is made again, and announced", async () => {
    const reconnected = new Promise((resolve) => onBusReconnect(() => resolve(true)));
    await pool().query(
      `SELECT pg_terminate_backend(pid) FROM pg_stat_activity
       WHERE application_name = $1 AND datname = current_database()`,
      [LISTENER_NAME],
    );
    await reconnected;
    const ping = () => (publish("ping", "again"), echoes.at(-1));
    await expect.poll(ping, { timeout: 30_000 }).toBe("again");
  });
});
