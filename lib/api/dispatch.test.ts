import { Validator } from "@seriousme/openapi-schema-validator";
import { afterEach, beforeAll, describe, expect, test, vi } from "vitest";
import { all } from "@prisma/orm-postgres/orm-client";
import { countRequest } from "@/lib/access/rates";
import { db, pool } from "@/lib/db/client";
import { count } from "@/lib/db/query";
import { LIMITS } from "@/lib/model/limits";
import { log } from "@/lib/runtime/log";
import { clientWith } from "@/test/support/api";
import { useDatabase } from "@/test/support/database";
import { png } from "@/test/support/images";
import { createTeam } from "@/test/support/people";
import { dispatch } from "./dispatch";
import { problemResponse } from "./errors";
import { idempotently } from "./idempotency";
import { routeTable } from "./match-route";

useDatabase();
afterEach(() => vi.useRealTimers());

let team;
beforeAll(async () => {
  team = await createTeam();
});

async function failure(pending) {
  const response = await pending;
  return `${response.status} ${(await response.json()).error.message}`;
}

describe("bad input", () => {
  test.each([
    [`{"kind": "agent"}`, `400 "name" is required.`],
    [`{"name": "a\\nb", "kind": "agent"}`, `400 "name" must be one line.`],
    [`{"name": "a\\u0000", "kind": "agent"}`, `400 "name" holds a NUL byte`],
    [`{"name": "a", "kind": "root"}`, `400 "kind": Invalid option`],
    [`{"name": "a",`, "400 The body is not JSON"],
    [`[]`, "400 The body must be a JSON object."],
    [new Uint8Array([0x22, 0xff, 0x22]), "400 The body is not JSON in UTF-8"],
  ])("%s is refused with its cause", async (body, message) => {
    expect(await failure(team.member.request("POST", "/tokens", null, { body }))).toContain(
      message,
    );
  });

  test("a byte-order mark and a missing content type are fine", async () => {
    const body = `\ufeff{"name": "a", "kind": "agent"}`;
    expect((await team.member.request("POST", "/tokens", null, { body })).status).toBe(201);
  });

  test("null is the same as leaving a field, or the body, out", async () => {
    const { api, request } = team.member;
    const { id } = await api("POST /reviews", { content: "# Plan", title: null, shareUrl: null });
    const annotations = [{ type: "DELETION", originalText: "Plan", text: null, anchor: null }];
    const added = await api("POST /reviews/:id/annotations", { id, annotations, version: null });
    const resolve = `/reviews/${id}/annotations/${added.annotations[0].id}/resolve`;
    expect((await request("POST", resolve, null)).status).toBe(200);
    expect(await failure(request("POST", "/tokens", { name: null, kind: "agent" }))).toBe(
      `400 "name" is required.`,
    );
  });

  test("a wrong address says what is there", async () => {
    const { request } = team.member;
    expect(await failure(request("PUT", "/tokens"))).toContain("takes POST, GET");
    expect(await failure(request("GET", "/nothing"))).toContain("openapi.json");
    expect(await failure(request("GET", "/reviews?q=%00"))).toMatch(/^400/);
    expect(await failure(request("GET", "/reviews/%E0%A4%A"))).toMatch(/^40[04]/);
  });

  test("an endless body is cut off at the limit", async () => {
    const chunk = new Uint8Array(1 << 20);
    const endless = () => ({
      body: new ReadableStream({ pull: (controller) => controller.enqueue(chunk) }),
      duplex: "half",
    });
    expect(await failure(team.member.request("POST", "/reviews", null, endless()))).toMatch(
      /^413.*48 MiB/,
    );
    expect(await failure(clientWith().request("POST", "/sign-up", null, endless()))).toMatch(
      /^413.*64 KiB/,
    );
  });
});

test("another site's page cannot use the cookie", async () => {
  const { request } = await team.admin.browser();
  const from = (origin) => request("POST", "/invitations", {}, { headers: { origin } });
  expect((await from("http://elsewhere.test")).status).toBe(403);
  expect((await from("http://planroom.test")).status).toBe(201);
});

test.each([
  ["57P01", 503],
  ["ENOTFOUND", 503],
  ["42P01", 500],
])("the database's error %s is a %i that gives nothing away", async (code, status) => {
  vi.spyOn(log, status === 500 ? "error" : "warn").mockImplementationOnce(() => {});
  vi.spyOn(pool(), "query").mockRejectedValueOnce(Object.assign(new Error("internals"), { code }));
  const reply = await failure(team.member.request("GET", "/me"));
  expect(reply).toMatch(new RegExp(`^${status} `));
  expect(reply).not.toContain("internals");
});

test("a connection that ends under one of Prisma's queries is a 503", async () => {
  vi.spyOn(log, "warn").mockImplementationOnce(() => {});
  vi.spyOn(pool(), "connect").mockRejectedValueOnce(
    new Error("Connection terminated unexpectedly"),
  );
  const error = await db()
    .Setting.first()
    .catch((error) => error);
  expect(problemResponse(error).status).toBe(503);
});

test("requests are limited per user and per address, for a minute", async () => {
  const { member, owner, agent } = await createTeam();
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 60_000 });
  for (let i = 1; i < LIMITS.requestsPerMinute.user; i++) countRequest("user", owner.id);
  for (let i = 0; i < LIMITS.requestsPerMinute.address; i++) countRequest("address", "192.0.2.1");

  expect((await owner.request("GET", "/me")).status).toBe(200);
  expect(await failure(agent.request("GET", "/me"))).toMatch(/^429 One user/);
  const headers = { "x-planroom-address": "192.0.2.1" };
  expect(await failure(member.request("GET", "/me", undefined, { headers }))).toMatch(
    /^429 One address/,
  );
  expect((await member.request("GET", "/me")).status).toBe(200);

  vi.setSystemTime(Date.now() + 60_000);
  expect((await owner.request("GET", "/me")).status).toBe(200);
});

describe("an Idempotency-Key", () => {
  const mint = (who, key, name = key) =>
    who.api("POST /tokens", { name, kind: "agent" }, { headers: { "idempotency-key": key } });

  test("makes repeats, even at once, get the first reply, which is not stored readable", async () => {
    const replies = await Promise.all([1, 2, 3].map(() => mint(team.member, "once")));
    expect(new Set(replies.map(({ token }) => token)).size).toBe(1);
    expect(await count(db().Token.where({ name: "once" }))).toBe(1);
    for (const { reply } of await db().KeyedRequest.all())
      expect(Buffer.from(reply).includes(replies[0].token)).toBe(false);
  });

  test("belongs to one caller and one request", async () => {
    const mine = await mint(team.member, "shared");
    expect(await mint(team.owner, "shared")).not.toEqual(mine);
    await expect(mint(team.member, "shared", "other")).rejects.toMatchObject({ code: "conflict" });
  });

  test("tells one upload from another", async () => {
    const { api } = team.member;
    const { id } = await api("POST /reviews", { content: "# Plan" });
    const headers = { "idempotency-key": "upload" };
    const upload = (body) => api("POST /reviews/:id/attachments", { id }, { body, headers });
    expect(await upload(png(4, 4))).toEqual(await upload(png(4, 4)));
    await expect(upload(png(5, 5))).rejects.toMatchObject({ code: "conflict" });
  });

  test("stays claimed for as long as its request runs", async () => {
    vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
    const request = new Request("http://x/slow", { headers: { "idempotency-key": "slow" } });
    let finish;
    const finished = new Promise((resolve) => (finish = resolve));
    const run = vi.fn(() => finished.then(() => new Response("done")));
    const first = idempotently(request, { input: {} }, run);
    await vi.waitFor(() => expect(run).toHaveBeenCalled());

    const overdue = { startedAt: new Date(0) };
    await db().KeyedRequest.where({ reply: null }).updateAndCount(overdue);
    const retry = idempotently(request, { input: {} }, run);
    // Other processes go by the row.
    vi.advanceTimersToNextTimer();
    await expect.poll(() => count(db().KeyedRequest.where(overdue))).toBe(0);

    finish();
    expect([await (await first).text(), await (await retry).text()]).toEqual(["done", "done"]);
    expect(run).toHaveBeenCalledOnce();
  });

  test("is free again after a failure, or after its process died", async () => {
    const invite = () =>
      team.viewer.request("POST", "/invitations", {}, { headers: { "idempotency-key": "retry" } });
    expect((await invite()).status).toBe(403);
    await team.admin.api("PATCH /members/:id", { id: team.viewer.id, role: "admin" });
    expect((await invite()).status).toBe(201);

    await db()
      .KeyedRequest.where(all())
      .updateAndCount({ reply: null, startedAt: new Date(0) });
    expect((await invite()).status).toBe(201);
  });
});

test("the OpenAPI document is valid, needs no token, and has every route", async () => {
  const document = await (await dispatch(new Request("http://x/api/v1/openapi.json"))).json();
  expect(await new Validator().validate(structuredClone(document))).toEqual({ valid: true });

  const operations = Object.values(document.paths).flatMap(Object.values);
  expect(new Set(operations.map(({ operationId }) => operationId)).size).toBe(routeTable.length);
  const { parameters, requestBody, responses } = document.paths["/reviews/{id}/versions"].post;
  expect(parameters[0]).toMatchObject({ name: "id", in: "path" });
  expect(requestBody.content["application/json"].schema.required).toEqual(["content"]);
  expect(Object.keys(responses)).toEqual(["200", "201", "default"]);
});
