import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { WebSocket } from "ws";
import { routeTable } from "@/lib/api/match-route";
import { db } from "@/lib/db/client";
import { handleMcp } from "@/lib/mcp/handle";
import { tools } from "@/lib/mcp/tools";
import { isProblem } from "@/lib/model/problem";
import { closeInboxSockets, handleInboxUpgrade } from "@/lib/notify/inbox-socket";
import { closeRooms, handleUpgrade } from "@/lib/sync/server";
import { clientWith } from "@/test/support/api";
import { useDatabase } from "@/test/support/database";
import { addGuest, addMember, createTeam } from "@/test/support/people";
import { CALLERS, ROUTES, SOCKETS, TOKENS, TOOLS, UNAWARE } from "./table";

useDatabase();

const server = createServer().on("upgrade", (...upgrade) => {
  if (!handleUpgrade(...upgrade)) handleInboxUpgrade(...upgrade);
});
let team, id, callers;

beforeAll(async () => {
  await once(server.listen(0, "127.0.0.1"), "listening");
  team = await createTeam();
  const { admin, owner, member, viewer, agent } = team;
  const submit = async () => (await owner.api("POST /reviews", { content: "# Plan" })).id;
  id = await submit();
  const outsider = await addMember((await createTeam()).workspaceId, "Oz", "admin", {
    operator: true,
  });
  callers = {
    admin: await admin.browser(),
    adminToken: admin,
    owner: await owner.browser(),
    member: await member.browser(),
    viewer: await viewer.browser(),
    agent,
    viewersAgent: await viewer.agent(),
    commentingGuest: await addGuest(id),
    readingGuest: await addGuest(id, { canComment: false }),
    otherGuest: await addGuest(await submit()),
    outsider: await outsider.browser(),
    outsiderToken: outsider,
    stranger: { headers: {}, ...clientWith() },
  };
});

afterAll(async () => {
  closeInboxSockets();
  await closeRooms();
  server.close();
});

/** A caller got through unless the failure is the policy's own. */
function outcomeOf(failure) {
  if (!failure) return "allowed";
  if (failure.code === "not-found" && failure.message.includes("no such review,")) return "hidden";
  return ["unauthenticated", "forbidden", "internal"].includes(failure.code)
    ? failure.code
    : "allowed";
}

async function expectOutcomes(attempt, expected) {
  const outcomes = {};
  for (const name of CALLERS) outcomes[name] = await attempt(callers[name]);
  expect(outcomes).toEqual(Object.fromEntries(CALLERS.map((name) => [name, expected(name)])));
}

function sourcesWith(text) {
  return ["app", "components", "lib"]
    .flatMap((root) => readdirSync(root, { recursive: true }).map((file) => `${root}/${file}`))
    .filter((file) => /(?<!\.test)\.tsx?$/.test(file) && text.test(readFileSync(file, "utf8")));
}

test("the table lists every way in", () => {
  expect(Object.keys(ROUTES).sort()).toEqual(routeTable.map(({ name }) => name).sort());
  expect(Object.keys(TOOLS).sort()).toEqual(Object.keys(tools).sort());
  expect(Object.keys(SOCKETS).sort()).toEqual(sourcesWith(/new WebSocketServer/).sort());
  expect(sourcesWith(/["']use server["']/)).toEqual([]);
  const handlers = sourcesWith(/export/).filter((file) => /^app\/.*route\.ts$/.test(file));
  expect(handlers).toEqual(["app/api/auth/[...nextauth]/route.ts"]);
});

test.each(routeTable)("$name", async ({ name, path, route }) => {
  const [allowed, input] = ROUTES[name];
  const ofReview = /^\/(reviews|bin)\/:id/.test(path);
  const params = Object.fromEntries([...path.matchAll(/:(\w+)/g)].map(([, param]) => [param, "x"]));
  await expectOutcomes(
    async ({ api }) => {
      const failure = await api(name, { ...params, ...(ofReview && { id }), ...input }).then(
        () => null,
        (error) => (isProblem(error) ? error : Promise.reject(error)),
      );
      if (name === "DELETE /reviews/:id" && !failure)
        await api("POST /reviews/:id/restore", { id });
      return outcomeOf(failure);
    },
    (caller) => {
      if (allowed.includes(caller)) return "allowed";
      if (caller === "stranger" && !route.open) return "unauthenticated";
      return ofReview && UNAWARE.includes(caller) ? "hidden" : "forbidden";
    },
  );
});

test.each(Object.keys(tools))("MCP %s", async (name) => {
  const [allowed, input] = TOOLS[name];
  const params = { name, arguments: { id, ...input } };
  await expectOutcomes(
    async ({ headers }) => {
      const response = await handleMcp(
        new Request("http://planroom.test/mcp", {
          method: "POST",
          headers: {
            ...headers,
            accept: "application/json, text/event-stream",
            "content-type": "application/json",
          },
          body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params }),
        }),
      );
      const { error, result } = await response.json();
      return outcomeOf(error ?? (result.isError && JSON.parse(result.content[0].text).error));
    },
    (caller) => {
      if (allowed.includes(caller)) return "allowed";
      if (!TOKENS.includes(caller)) return "unauthenticated";
      return UNAWARE.includes(caller) ? "hidden" : "forbidden";
    },
  );
});

async function connect(path, { headers }) {
  const url = `ws://127.0.0.1:${server.address().port}${path.replace(":id", `${id}?signals=1`)}`;
  const socket = new WebSocket(url, { headers });
  onTestFinished(() => socket.terminate());
  const closed = once(socket, "close").then(([code]) => code);
  const admitted = await Promise.race([
    once(socket, "message").then(() => true),
    closed.then(() => false),
  ]);
  return { admitted, closed };
}

test.each(Object.values(SOCKETS).map(([allowed, path]) => [path, allowed]))(
  "the socket %s",
  async (path, allowed) => {
    await expectOutcomes(
      async (caller) => (await connect(path, caller)).admitted,
      (caller) => allowed.includes(caller),
    );
    const fromAnotherSite = { ...callers.admin.headers, origin: "http://elsewhere.test" };
    expect((await connect(path, { headers: fromAnotherSite })).admitted).toBe(false);
  },
);

describe("an open socket is closed by", () => {
  const newcomer = () => addMember(team.workspaceId, "Pat");

  async function expectClosed(caller, revoke, paths = ["/sync/:id"]) {
    const sockets = await Promise.all(paths.map((path) => connect(path, caller)));
    expect(sockets.every(({ admitted }) => admitted)).toBe(true);
    await revoke();
    for (const { closed } of sockets) expect([4401, 4404]).toContain(await closed);
  }

  test("removing the member", async () => {
    const pat = await newcomer();
    await expectClosed(await pat.browser(), () =>
      team.admin.api("DELETE /members/:id", { id: pat.id }),
    );
  });

  test("revoking the token", async () => {
    const pat = await newcomer();
    await expectClosed(pat, () => pat.api("DELETE /tokens/:id", pat.actor.credential));
  });

  test("signing out", async () => {
    const browser = await (await newcomer()).browser();
    const signOut = () => browser.api("DELETE /sign-ins/:id", browser.actor.credential);
    await expectClosed(browser, signOut, ["/sync/:id", "/inbox/live"]);
  });

  test("revoking the guest link", async () => {
    const { linkId, ...guest } = await addGuest(id);
    await expectClosed(guest, () =>
      team.owner.api("DELETE /reviews/:id/guest-links/:linkId", { id, linkId }),
    );
  });

  test("restricting the review", async () => {
    const restrict = (restricted) => team.owner.api("PUT /reviews/:id/access", { id, restricted });
    await expectClosed(await newcomer(), () => restrict(true));
    await restrict(false);
  });
});

test("a guest learns no address, and no name of anyone who is not in the review", async () => {
  await team.owner.api("POST /reviews/:id/reviewers", { id, emails: [team.member.email] });
  for (const [name, [allowed, input]] of Object.entries(ROUTES)) {
    if (!name.startsWith("GET") || !allowed.includes("readingGuest")) continue;
    const reply = await callers.readingGuest.api(name, { id, ...input }).catch(String);
    expect(JSON.stringify(reply), name).not.toMatch(/@example\.com|"Pat"|Test team/);
  }
});

test("an admin reaches nothing in another workspace by its id", async () => {
  const { outsider, admin, member, readingGuest } = callers;
  const own = await outsider.api("POST /reviews", { content: "# Ours" });
  const webhook = await db().Webhook.create({
    id: "hook",
    workspaceId: team.workspaceId,
    url: "http://127.0.0.1/",
  });
  const attempts = {
    "PATCH /members/:id": { id: team.member.id, role: "admin" },
    "DELETE /members/:id": { id: team.member.id },
    "DELETE /invitations/:id": await admin.api("POST /invitations"),
    "DELETE /tokens/:id": team.admin.actor.credential,
    "DELETE /webhooks/:id": webhook,
    "DELETE /sign-ins/:id": member.actor.credential,
    "POST /workspaces/:id/open": { id: team.workspaceId },
    "DELETE /reviews/:id/guest-links/:linkId": { id: own.id, linkId: readingGuest.linkId },
  };
  for (const [name, input] of Object.entries(attempts))
    await expect(outsider.api(name, input), name).rejects.toMatchObject({ code: "not-found" });
});
