import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { afterAll, beforeAll, expect, test } from "vitest";
import { copyPath } from "@/lib/db/embedded/copy";
import { lockFolder } from "@/lib/db/embedded/lock";
import { clusterPath } from "@/lib/db/embedded/start";
import { planroom } from "@/test/support/cli";
import { addSampleReview, PNG, SAMPLE_VERSIONS } from "@/test/support/sample-review";
import { startServer, type TestServer } from "@/test/support/server";
import { createStorage, type Storage } from "@/test/support/storage";

const FIXTURES = "test/fixtures/backups";

// With a Postgres server, the data goes from embedded to that and back.
let embedded: Storage;
let other: Storage;
let original: string;

const inFolder = (name: string) => join(embedded.env.PLANROOM_DATA_DIR, name);
const run = ({ env }: Storage, ...args: string[]) => planroom(args, { env });
const linesOf = (file: string) => gunzipSync(readFileSync(file)).toString().trim().split("\n");

/** All but the epoch, which a restore changes, and the search index, which may be catching up. */
function contentsOf(file: string) {
  const batches = linesOf(file).map((line) => JSON.parse(line));
  return batches
    .filter(({ table }) => table && !table.startsWith("Search"))
    .flatMap(({ table, rows }) => rows.map((row) => JSON.stringify([table, ...row])))
    .filter((row) => !row.startsWith('["Setting","epoch"'))
    .sort();
}

async function withServer(storage: Storage, use: (server: TestServer) => Promise<unknown>) {
  const server = await startServer({ storage });
  await use(server).finally(server.close);
}

async function expectSampleReview({ api }: TestServer) {
  const [{ id }] = (await api("GET /reviews", {})).reviews;
  const { content } = await api("GET /reviews/:id/versions/:version", { id, version: 1 });
  expect(content).toBe(SAMPLE_VERSIONS[0]);
  const { annotations } = await api("GET /reviews/:id/annotations", { id });
  const start = SAMPLE_VERSIONS[1].indexOf("an hour");
  expect(annotations).toMatchObject([
    { text: "Why so long?", placement: { start }, replies: [{ text: "Agreed." }] },
  ]);
  const attachment = annotations[0].imagePaths[0].split("/").at(-1);
  const image = await api("GET /reviews/:id/attachments/:attachment", { id, attachment });
  expect(PNG.equals(image)).toBe(true);
  expect(JSON.stringify(await api("GET /reviews/:id/timeline", { id }))).toContain("round.decided");
  // New rows do not collide with restored ones.
  const verdict = await api("POST /reviews/:id/verdicts", { id, version: 2, verdict: "approve" });
  expect(verdict.status).toBe("approved");
}

beforeAll(async () => {
  [embedded, other] = [await createStorage(""), await createStorage()];
  original = inFolder("original.backup");
  await withServer(embedded, async ({ api }) => {
    await addSampleReview(api);
    expect(await run(embedded, "backup", original)).toMatchObject({ code: 0, stderr: "" });
  });
});
afterAll(() => Promise.all([embedded.remove(), other.remove()]));

test(
  "a backup taken while serving restores whole, there and back",
  { timeout: 240_000 },
  async () => {
    expect(statSync(original).mode & 0o777).toBe(0o600);
    const [there, back] = [inFolder("there.backup"), inFolder("back.backup")];
    expect(await run(other, "restore", original)).toMatchObject({ code: 0 });
    await run(other, "backup", there);
    expect(contentsOf(there)).toEqual(contentsOf(original));

    expect((await run(embedded, "restore", there)).stderr).toMatch(/holds data.*--force/);
    expect(await run(embedded, "restore", there, "--force")).toMatchObject({ code: 0 });
    await run(embedded, "backup", back);
    expect(contentsOf(back)).toEqual(contentsOf(original));
    expect(linesOf(back).join()).not.toContain('["epoch"');
  },
);

test("a backup amid writes is of one moment, and leaves no copy behind", async () => {
  const storage = await createStorage("");
  const copy = copyPath(storage.env.PLANROOM_DATA_DIR);
  await withServer(storage, async ({ api }) => {
    const unlock = lockFolder(copy);
    const refused = await run(storage, "backup", inFolder("busy.backup")).finally(unlock);
    expect(refused.stderr).toBe("Another backup is being taken.\n");

    const { id } = await api("POST /reviews", { content: "Step 1" });
    let done;
    void run(storage, "backup", inFolder("busy.backup")).then((result) => (done = result));
    for (let n = 2; !done; n++)
      await api("POST /reviews/:id/versions", { id, content: `Step ${n}` });
    expect(done).toMatchObject({ code: 0, stderr: "" });
    expect(existsSync(clusterPath(copy))).toBe(false);
  }).finally(storage.remove);

  const batches = linesOf(inFolder("busy.backup")).map((line) => JSON.parse(line));
  const rowsOf = (name) => batches.flatMap(({ table, rows }) => (table === name ? rows : []));
  const { columns, rows } = batches.find(({ table }) => table === "Review");
  const version = Number(rows[0][columns.indexOf("version")]);
  expect([rowsOf("Version").length, rowsOf("Round").length]).toEqual([version, version]);
});

test("a damaged, foreign or newer backup changes nothing", { timeout: 240_000 }, async () => {
  const [header, ...rest] = linesOf(original);
  const newer = header.replace('"]}', '","99990101000000_later"]}');
  const cases: [Buffer, RegExp][] = [
    [readFileSync(original).subarray(0, -20), /damaged/],
    [gzipSync([header, ...rest.slice(0, 2), ""].join("\n")), /cut short/],
    [Buffer.from("# A plan"), /not a Planroom backup/],
    [gzipSync([newer, ...rest, ""].join("\n")), /newer release/],
  ];
  for (const [bytes, message] of cases) {
    writeFileSync(inFolder("bad.backup"), bytes);
    const { code, stderr } = await run(other, "restore", inFolder("bad.backup"), "--force");
    expect([code, stderr]).toEqual([1, expect.stringMatching(message)]);
  }
  await withServer(other, async (server) => {
    expect((await run(other, "restore", original, "--force")).stderr).toMatch(/Stop/);
    await expectSampleReview(server);
  });
});

test.each(readdirSync(FIXTURES))(
  "%s, from a release, opens",
  { timeout: 240_000 },
  async (name) => {
    const input = readFileSync(join(FIXTURES, name));
    const restored = await planroom(["restore", "-", "--force"], { env: other.env, input });
    expect(restored).toMatchObject({ code: 0, stderr: "" });
    await withServer(other, expectSampleReview);
  },
);
