import { once } from "node:events";
import { connect, createServer } from "node:net";
import { Worker } from "node:worker_threads";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { packagePath } from "@/lib/runtime/paths";
import { bundle } from "@/scripts/bundle";
import { useDatabase } from "@/test/support/database";
import { log } from "@/lib/runtime/log";
import { onBusReconnect, publish, subscribe } from "./bus";
import { pool } from "./client";
import { LISTENER_NAME, startRelay } from "./relay";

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

  test("a pooler that drops notifications is refused at the start", async () => {
    const url = new URL(storage().env.DATABASE_URL);
    const { hostname, port } = url;
    const pooler = createServer((client) => {
      const server = client.pipe(connect(Number(port), hostname)).on("end", () => client.end());
      let rest = Buffer.alloc(0);
      server.on("data", (chunk) => {
        rest = Buffer.concat([rest, chunk]);
        // A message is a letter and a length. "A" is a notification.
        while (rest.length > 4 && rest.length > rest.readInt32BE(1)) {
          const message = rest.subarray(0, rest.readInt32BE(1) + 1);
          if (message.toString("ascii", 0, 1) !== "A") client.write(message);
          rest = rest.subarray(message.length);
        }
      });
    });
    await once(pooler.listen(0, "127.0.0.1"), "listening");
    url.host = `127.0.0.1:${pooler.address().port}`;
    await expect(startRelay(url.href)).rejects.toThrow(/DATABASE_LISTEN_URL.*do not arrive/);
    pooler.close();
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
