import { once } from "node:events";
import { readFileSync } from "node:fs";
import { request } from "node:http";
import { json } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import { afterAll, beforeAll, expect, test } from "vitest";
import { planroom } from "@/test/support/cli";
import { OPERATOR, startServer, type TestServer } from "@/test/support/server";

const METRICS_TOKEN = "metrics-token-0123456789abcdef0123";
let server: TestServer;

beforeAll(async () => {
  server = await startServer({
    env: { PLANROOM_METRICS_TOKEN: METRICS_TOKEN, PLANROOM_LOG_LEVEL: "debug" },
  });
});
afterAll(() => server.close());

const get = (path: string, token = "") =>
  fetch(server.url + path, { headers: { authorization: `Bearer ${token}` } });

test("health needs no token", async () => {
  expect(await (await get("/api/health")).json()).toEqual({ status: "ok" });
  expect((await get("/api/health/live")).status).toBe(200);
});

test("metrics need their own token", async () => {
  expect((await get("/api/metrics")).status).toBe(401);
  expect((await get("/api/metrics", OPERATOR.token)).status).toBe(401);
  const text = await (await get("/api/metrics", METRICS_TOKEN)).text();
  expect(text).toContain(
    'planroom_http_request_seconds_count{area="health",method="GET",status="200"} 2',
  );
  expect(text).toMatch(/^process_resident_memory_bytes \d+$/m);
});

test("API replies are compressed", async () => {
  const reply = await get("/api/v1/openapi.json");
  expect(reply.headers.get("content-encoding")).toBe("gzip");
  expect(await reply.json()).toHaveProperty("openapi");
});

test("a client cannot choose the address that it is counted under", async () => {
  const headers = { "x-planroom-address": "203.0.113.9", "x-forwarded-for": "203.0.113.9" };
  await server.api("POST /device-logins", { name: "Terminal" }, { headers });
  // A backup is the one way to read an embedded database that a server has open.
  const backup = `${server.env.PLANROOM_DATA_DIR}/now.backup`;
  await planroom(["backup", backup], { env: server.env });
  const stored = gunzipSync(readFileSync(backup)).toString();
  const { columns, rows } = JSON.parse(/^\{"table":"DeviceLogin".*/m.exec(stored)![0]);
  expect(rows[0][columns.indexOf("address")]).toBe("127.0.0.1");
});

test("a refusal made in a task thread reaches the caller as it was", async () => {
  const refused = server.api("POST /reviews", { content: `${"> ".repeat(500)}deep` });
  await expect(refused).rejects.toMatchObject({
    code: "too-large",
    message: expect.stringContaining("100"),
  });
});

test("a locked-out operator gets a link from the shell, while the server runs", async () => {
  const { stdout } = await planroom(["reset-password", OPERATOR.email], { env: server.env });
  expect(stdout).toMatch(new RegExp(`^${server.url}/reset#\\S+\n$`));
  expect(await planroom(["reset-password", "nobody@example.com"], { env: server.env })).toEqual({
    code: 1,
    stdout: "",
    stderr: "No account has the address nobody@example.com.\n",
  });
});

test("SIGTERM finishes a write that has begun, and waits for no long poll", async () => {
  const { id } = await server.api("POST /reviews", { content: "# Before" });
  const poll = server.api("GET /reviews/:id/decision", { id, wait: 600 }).catch(() => "cut");
  const write = request(`${server.url}/api/v1/reviews/${id}/versions`, {
    method: "POST",
    headers: { authorization: `Bearer ${OPERATOR.token}`, expect: "100-continue" },
  });
  await once(write, "continue");

  const exited = server.kill("SIGTERM");
  await expect.poll(server.output, { timeout: 30_000 }).toContain('"msg":"stopping"');
  const [reply] = await once(write.end(JSON.stringify({ content: "# After" })), "response");
  expect(await json(reply)).toMatchObject({ version: 2 });
  expect([await exited, await poll]).toEqual([0, "cut"]);

  await server.start();
  expect(await server.api("GET /reviews/:id", { id })).toMatchObject({ content: "# After" });
});

test("the log is JSON lines that hold no secret", () => {
  const lines = server.output().split("\n").filter(Boolean);
  const logged = lines.filter((line) => !line.startsWith("Planroom is running"));
  expect(logged.map((line) => JSON.parse(line).msg)).toContain("request");
  for (const secret of [OPERATOR.token, OPERATOR.password, METRICS_TOKEN]) {
    expect(server.output()).not.toContain(secret);
  }
});
