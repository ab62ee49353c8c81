import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { encodeLink } from "@/lib/share/link";
import { freePort } from "@/test/support/free-port";
import { addNoteWithImage, PNG } from "@/test/support/sample-review";
import { useWorkstation } from "@/test/support/use-workstation";
import { REVIEW_ID } from "@/test/support/workstation";

const { server, machine } = useWorkstation();

const json = async (...args: string[]) =>
  JSON.parse((await machine.run([...args, "--json"])).stdout);
const link = (title: string) =>
  encodeLink({ p: `# ${title}\n\nShip it.`, a: [["C", "Ship", "When?", "Ana"]] }, "https://x.test");

test("submit stores a file byte for byte, and then a new version from standard input", async () => {
  const content = "\uFEFF# Plan\r\n\r\n한글\r\n";
  const { stdout } = await machine.run(["submit", machine.write("plan.md", content)]);
  const [id] = REVIEW_ID.exec(stdout)!;
  expect(stdout).toBe(`${server.url}/r/${id}\n`);
  expect(await server.api("GET /reviews/:id", { id })).toMatchObject({ content });

  await machine.run(["submit", "-", "--review", stdout], { input: "# Plan\n\nBetter." });
  expect((await json("list")).reviews).toMatchObject([{ id, version: 2, project: "shop" }]);
  expect((await machine.run(["open"])).stdout).toBe(stdout);
});

test("--json may come before the command too", async () => {
  const { stdout } = await machine.run(["--json", "submit", "-"], { input: "# Early" });
  expect(JSON.parse(stdout)).toMatchObject({ title: "Early" });
});

test("--wait prints the feedback with local images, and the outcome is the exit code", async () => {
  const waiting = await machine.start(["submit", "-", "--wait"], { input: "# Cache an hour" });
  const id = await waiting.prints(REVIEW_ID);
  await addNoteWithImage(server.api, id, "an hour");
  await server.api("POST /reviews/:id/decision", { id, version: 1, outcome: "changes-requested" });
  const { code, stdout } = await waiting.done;
  expect([code, stdout]).toEqual([3, expect.stringContaining("Why so long?")]);
  expect(readFileSync(/"chart": (.*\.png)$/m.exec(stdout)![1])).toEqual(PNG);

  await server.api("POST /reviews/:id/rounds", { id });
  await server.api("POST /reviews/:id/decision", { id, version: 1, outcome: "approved" });
  const approved = await machine.run(["feedback", id, "--wait", "--json"]);
  expect([approved.code, JSON.parse(approved.stdout).outcome]).toEqual([0, "approved"]);
});

describe("a failure is one line that says what to do", () => {
  test.each([
    ["a missing file", "absent.md", {}, /^absent\.md does not exist\./],
    ["a file that is not UTF-8", "wide.md", {}, /^wide\.md is not UTF-8 text\. Save/],
    ["no login", "ok.md", { PLANROOM_TOKEN: "" }, /not logged in\. Run `planroom login http/],
    ["a revoked token", "ok.md", { PLANROOM_TOKEN: "gone" }, /revoked\. Run `planroom login`/],
  ])("%s", async (_, file, env, message) => {
    machine.write("ok.md", "# Fine");
    machine.write("wide.md", Buffer.from("\uFEFF# Plan", "utf16le"));
    const { code, stdout, stderr } = await machine.run(["submit", file], { env });
    expect([code, stdout, stderr.split("\n")]).toEqual([
      1,
      "",
      [expect.stringMatching(message), ""],
    ]);
  });

  test("no server", async () => {
    const env = { PLANROOM_URL: `127.0.0.1:${await freePort()}` };
    const { stderr } = await machine.run(["feedback", "any", "--wait"], { env });
    expect(stderr).toMatch(
      /^Planroom at http:\S+ cannot be reached\. Check that it is running.*\n$/,
    );
  });
});

test("a saved token goes only to the server that gave it", async () => {
  const credentials = { url: server.url, tokens: { [server.url]: machine.env.PLANROOM_TOKEN } };
  machine.write("config/planroom/credentials.json", JSON.stringify(credentials));
  const env = { XDG_CONFIG_HOME: "config", PLANROOM_URL: "", PLANROOM_TOKEN: "" };
  expect((await machine.run(["list"], { env })).code).toBe(0);
  const elsewhere = { ...env, PLANROOM_URL: `127.0.0.1:${await freePort()}` };
  expect((await machine.run(["list"], { env: elsewhere })).stderr).toMatch(/not logged in/);
});

test("import takes links, files of links and folders, and goes on past failures", async () => {
  const wrapped = link("Third").replace(/.{50}/g, "$&\r\n");
  machine.write("links.txt", `Our links:\r\n${link("Second")}\r\n\r\n${wrapped}`);
  machine.write("plans/deep/fourth.md", "# Fourth");
  machine.write("plans/empty.md", "");
  machine.write("plans/.obsidian/skipped.md", "# Skipped");
  const sources = [link("First"), link("Cut").slice(0, -12), "links.txt", "plans", "absent.json"];
  const { code, stdout, stderr } = await machine.run(["import", ...sources, "--json"]);
  const { imported, failed } = JSON.parse(stdout);
  expect(imported.map(({ title }) => title)).toEqual(["First", "Second", "Third", "Fourth"]);
  expect(failed).toMatchObject([
    { error: expect.stringContaining("cut short") },
    { source: "plans/empty.md" },
    { source: "absent.json" },
  ]);
  expect([code, stderr]).toEqual([1, expect.stringContaining("Imported 4 of 7. Failed:")]);
});

test("an exported link decodes, encodes and merges back as nothing new", async () => {
  const { id } = await json("import", link("Round trip"));
  const { stdout: exported } = await machine.run(["export", id]);
  const { stdout: input } = await machine.run(["link", "decode", exported]);
  expect(JSON.parse(input).p).toBe("# Round trip\n\nShip it.");
  const { stdout: encoded } = await machine.run(["link", "encode", "-"], { input });
  expect(await json("import", encoded, "--review", id)).toMatchObject({ added: 0, skipped: 1 });
  const markdown = await machine.run(["export", id, "--format", "markdown", "--discussion"]);
  expect(markdown.stdout).toMatch(/^---\n.*# Round trip.*When\?/s);
});
