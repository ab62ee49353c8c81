/** A review's whole life through each interface. `step` times one feature and returns its result. */
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { randomId } from "@/lib/model/id";
import { OPERATOR, type TestServer } from "@/test/support/server";
import { REVIEW_ID, type Workstation } from "@/test/support/workstation";
import type { Input } from "./inputs";

export interface Stage {
  server: TestServer;
  station: Workstation;
  step: <Result>(name: string, work: () => Promise<Result>) => Promise<Result>;
}

export async function http({ server: { api }, step }: Stage, input: Input) {
  const { content, revised, notes, quoted, word, kind } = input;
  const { id } = await step("Create", () => api("POST /reviews", { content }));
  const call = (name, route, fields = {}) => {
    const [method, path = ""] = route.split(" ");
    return step(name, () => api(`${method} /reviews/:id${path}`, { id, ...fields }));
  };

  await call("Read", "GET");
  const { annotations } = await call("Add all notes", "POST /annotations", { annotations: notes });
  const threadId = annotations[1].id;
  await call("Add one note", "POST /annotations", { annotations: quoted.slice(-1) });
  await call("Reply", "POST /annotations/:threadId/replies", { threadId, text: "Agreed" });
  await call("Edit", "PATCH /entries/:entryId", { entryId: threadId, text: "Reworded" });
  await call("React", "POST /entries/:entryId/reactions", { entryId: threadId, emoji: "👍" });
  await call("Resolve", "POST /annotations/:threadId/resolve", { threadId });
  await call("List notes", "GET /annotations");
  await call("State", "GET /state");
  await call("Feedback", "GET /feedback");
  await step("Search, unindexed", () => api("GET /reviews", { q: word, limit: 1 }));
  await step("Search", () => api("GET /reviews", { q: word }));
  await step("List", () => api("GET /reviews", {}));
  const { url: shareUrl } = await call("Share link", "GET /share");
  const foreign = await call("Plannotator link", "GET /share", { target: "plannotator" });
  await step("Import our link", () => api("POST /reviews", { shareUrl }));
  await step("Import their link", () => api("POST /reviews", { shareUrl: foreign.url }));
  await call("Merge a link", "POST /imports", { shareUrl: foreign.url });
  await call("Decide", "POST /verdicts", { version: 1, verdict: "request-changes" });
  await call("Read the decision", "GET /decision");

  await call("Add a version", "POST /versions", { content: revised });
  await call("Carry notes", "GET /fates");
  await call("List carried notes", "GET /annotations");
  await call("Feedback, second round", "GET /feedback");
  await call("Source diff", "GET /source-diff", { from: 1 });
  await call("Export Markdown", "GET /markdown", { discussion: "true" });
  await call("Export JSON", "GET /export");
  await call("Timeline", "GET /timeline");
  if (kind === "plan") {
    await call("Compare", "GET /comparison", { from: 1 });
    const { annotations: placed } = await api("GET /reviews/:id/annotations", { id });
    const edits = placed.filter(
      (note) => note.type === "REPLACEMENT" && note.placement.state === "kept",
    );
    await call("Accept edits", "POST /accepted-edits", { baseVersion: 2, edits });
  } else {
    await call("Open the diff", "GET /diff");
    await call("Compare", "GET /diff", { since: 1 });
    await call("Find an offset", "GET /diff", { at: revised.length >> 1 });
  }
  await call("Resolve all", "POST /resolutions", {
    threadIds: annotations.map(({ id }) => id),
    resolved: true,
  });
  await call("Erase a note", "POST /entries/:entryId/erasure", { entryId: threadId });
  await call("Erase a version", "POST /versions/:version/erasure", { version: 1 });
  await call("Move to the bin", "DELETE");
  await step("Empty the bin", () => api("DELETE /bin", {}));
}

export async function cli({ server: { api }, station, step }: Stage, input: Input) {
  const run = (name, args, input?) =>
    step(name, async () => {
      const { code, stdout, stderr } = await station.run(args, { input });
      if (code === 1) throw new Error(`planroom ${args[0]}: ${stderr}`);
      return stdout;
    });

  const [id] = REVIEW_ID.exec(await run("submit", ["submit", "-"], input.content));
  await api("POST /reviews/:id/annotations", { id, annotations: input.notes });
  await run("feedback", ["feedback", id]);
  await run("list with a search", ["list", input.word]);
  await run("export as JSON", ["export", id, "--format", "json"]);
  const link = await run("export", ["export", id]);
  await run(
    "link encode",
    ["link", "encode", "-"],
    await run("link decode", ["link", "decode", "-"], link),
  );
  await run("import", ["import", "-"], link);
  await run("submit a version", ["submit", "-", "--review", id], input.revised);
  if (input.kind === "code") return;

  const hook = await step("hook, until the link", async () => {
    const started = await station.start(["hook", "claude"], {
      input: station.hookInput(randomId(), input.content),
    });
    return { done: started.done, id: await started.prints(REVIEW_ID) };
  });
  await api("POST /reviews/:id/annotations", { id: hook.id, annotations: input.notes });
  await step("hook, from the verdict", async () => {
    await api("POST /reviews/:id/verdicts", {
      id: hook.id,
      version: 1,
      verdict: "request-changes",
    });
    await hook.done;
  });
}

export async function mcp({ server, step }: Stage, input: Input) {
  const client = new Client({ name: "bench", version: "1" });
  const requestInit = { headers: { authorization: `Bearer ${OPERATOR.token}` } };
  await client.connect(
    new StreamableHTTPClientTransport(new URL("/mcp", server.url), { requestInit }),
  );
  const call = (name, fields) =>
    step(name, async () => {
      const { content, isError } = await client.callTool({ name, arguments: fields });
      if (isError) throw new Error(`${name}: ${content[0].text}`);
      return JSON.parse(content[0].text);
    });

  const { id } = await call("submit_review", { content: input.content });
  const { annotations } = await call("annotate", { id, annotations: input.quoted });
  await call("reply", { id, threadId: annotations[0].id, text: "Done" });
  await call("get_review", { id });
  await call("list_reviews", { q: input.word });
  await call("add_version", { id, content: input.revised });
  await call("read_threads", { id });
  await server.api("POST /reviews/:id/verdicts", { id, version: 2, verdict: "request-changes" });
  await call("wait_for_decision", { id });
  await client.close();
}
