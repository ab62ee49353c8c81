import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { expect, test } from "vitest";
import { useDatabase } from "@/test/support/database";
import { addGuest, createTeam } from "@/test/support/people";
import { createTeamReview, DIFF, PLAN, rangeOf } from "@/test/support/reviews";
import { handleMcp } from "./handle";

useDatabase();

async function connect({ headers }) {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(
    new StreamableHTTPClientTransport(new URL("http://planroom.test/mcp"), {
      requestInit: { headers: { ...headers, host: "planroom.test" } },
      fetch: (url, init) => handleMcp(new Request(url, init)),
    }),
  );
  async function call(name, input = {}) {
    const result = await client.callTool({ name, arguments: input });
    if (result.isError) throw new Error(result.content[0].text);
    return result.structuredContent ?? result.content[0];
  }
  return { client, call };
}

test("an agent submits, is sent back, answers each thread and is approved", async () => {
  const { agent, member, owner } = await createTeam();
  const { call } = await connect(agent);
  const { id, url } = await call("submit_review", { content: PLAN, project: "shop" });
  expect(url).toBe(`http://planroom.test/r/${id}`);
  expect(await call("wait_for_decision", { id, seconds: 0 })).toEqual({ outcome: "pending" });

  const waiting = call("wait_for_decision", { id });
  const annotations = [{ type: "COMMENT", originalText: "Redis", text: "Use Postgres" }];
  await member.api("POST /reviews/:id/annotations", { id, annotations });
  await owner.api("POST /reviews/:id/verdicts", { id, version: 1, verdict: "request-changes" });
  expect(await waiting).toMatchObject({
    outcome: "changes-requested",
    feedback: expect.stringContaining("> Use Postgres"),
  });

  const [thread] = (await call("read_threads", { id })).annotations;
  expect((await call("reply", { id, threadId: thread.id, text: "Done" })).replies).toMatchObject([
    { authorName: "Claude", authorKind: "agent", sponsor: { name: "Olga" } },
  ]);
  const content = PLAN.replace("Redis", "Postgres");
  expect(await call("add_version", { id, content })).toMatchObject({ version: 2, status: "open" });
  await owner.api("POST /reviews/:id/verdicts", { id, version: 2, verdict: "approve" });
  expect(await call("wait_for_decision", { id })).toMatchObject({ outcome: "approved", content });
  expect((await call("list_reviews", { q: "Postgres" })).reviews).toMatchObject([{ id }]);
});

test("a long text arrives whole, and is read back as text", async () => {
  const { call } = await connect((await createTeam()).agent);
  const content = `# 계획\n\n${"한 줄. ".repeat(130_000)}`;
  const { id, title } = await call("submit_review", { content });
  expect([title, (await call("get_review", { id })).content === content]).toEqual(["계획", true]);
});

test("null is the same as leaving an argument out", async () => {
  const { call } = await connect((await createTeam()).agent);
  const { id } = await call("submit_review", { content: PLAN, title: null, kind: null });
  const annotations = [{ type: "DELETION", originalText: "Redis", text: null, filePath: null }];
  await call("annotate", { id, annotations });
  expect((await call("read_threads", { id, version: null })).annotations).toHaveLength(1);
  expect((await call("list_reviews", null)).reviews).toMatchObject([{ id }]);
  await expect(call("get_review", { id: null })).rejects.toThrow(/\bid\b/);
});

test("an agent reviews a plan by quote and a diff by lines", async () => {
  const { id, member } = await createTeamReview();
  const { call } = await connect(await member.agent("Codex"));
  expect((await call("get_review", { id })).content).toBe(PLAN);
  const onPlan = [{ type: "DELETION", originalText: "search index" }];
  expect((await call("annotate", { id, annotations: onPlan })).annotations).toMatchObject([
    { placement: rangeOf(PLAN, "search index"), authorName: "Codex", sponsor: { name: "Mina" } },
  ]);

  const diff = await call("submit_review", { content: DIFF });
  const note = { type: "concern", filePath: "src/sum.ts", side: "new", lineStart: 3, lineEnd: 3 };
  expect((await call("annotate", { id: diff.id, annotations: [note] })).annotations).toMatchObject([
    { originalText: "  return total;" },
  ]);
  await expect(
    call("annotate", { id: diff.id, annotations: [{ type: "concern" }] }),
  ).rejects.toThrow(/filePath/);
});

test("a personal token is an agent here too, and gets no guest's unsent text", async () => {
  const { id, comment, owner } = await createTeamReview();
  await comment(await addGuest(id), "Redis", "zebracorn");
  const { call } = await connect(owner);
  expect((await call("read_threads", { id })).annotations).toEqual([]);
  expect((await call("list_reviews", { q: "zebracorn" })).reviews).toEqual([]);
});

test("an attached image can be looked at", async () => {
  const { id, agent, member } = await createTeamReview();
  const data = "R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7";
  const body = Buffer.from(data, "base64");
  const { id: attachment } = await member.api("POST /reviews/:id/attachments", { id }, { body });
  const images = [{ path: "dot.gif", attachment }];
  await member.api("POST /reviews/:id/annotations", {
    id,
    annotations: [{ type: "GLOBAL_COMMENT", images }],
  });

  const { call } = await connect(agent);
  const [path] = (await call("read_threads", { id })).annotations[0].imagePaths;
  expect(await call("read_image", { id, path })).toEqual({
    type: "image",
    mimeType: "image/gif",
    data,
  });
  expect(await agent.api("GET /reviews/:id/feedback", { id })).toContain(`"dot.gif": ${path}`);
});

test("it takes a token, and shows only that token's workspace", async () => {
  const { id, owner } = await createTeamReview();
  for (const caller of [{ headers: {} }, await owner.browser()])
    await expect(connect(caller)).rejects.toMatchObject({ code: 401 });
  const { call } = await connect((await createTeam()).agent);
  await expect(call("get_review", { id })).rejects.toThrow(/no such review/);
});

test("tool schemas keep to what every client's model can take", async () => {
  const { client } = await connect((await createTeam()).agent);
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name)).toContain("wait_for_decision");
  expect(JSON.stringify(tools)).not.toMatch(/anyOf|oneOf|allOf|\$ref/);
});
