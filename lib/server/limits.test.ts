/** Each size limit from just below and far above, on a real server with a capped heap. */
import { constants, deflateRawSync } from "node:zlib";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { LIMITS } from "@/lib/model/limits";
import { png } from "@/test/support/images";
import { startServer, type TestServer } from "@/test/support/server";

let server: TestServer;
beforeAll(async () => {
  server = await startServer({ env: { NODE_OPTIONS: "--max-old-space-size=768" } });
});
afterAll(() => server.close());

const create = (content: string) => server.api("POST /reviews", { content });
const repeatTo = (bytes: number, unit: string) => unit.repeat(Math.floor(bytes / unit.length));

function diff(files: number, bytesEach: number) {
  const line = "+const retries = backOff(attempt, ceiling); // a line of ordinary length\n";
  const lines = Math.max(1, Math.floor((bytesEach - 80) / line.length));
  const file = (_, n) =>
    `--- /dev/null\n+++ b/f${n}.ts\n@@ -0,0 +1,${lines} @@\n${line.repeat(lines)}`;
  return Array.from({ length: files }, file).join("");
}

function comment(text: string, count = 1, imagePaths = []) {
  const annotations = Array(count).fill({ type: "GLOBAL_COMMENT", text, imagePaths });
  return onReview("POST /reviews/:id/annotations", { annotations });
}

async function onReview(route, input: object, { content = "# Plan", body = undefined } = {}) {
  const { id } = await create(content);
  return server.api(route, { id, ...input }, body && { body });
}

const upload = (body: Buffer) => onReview("POST /reviews/:id/attachments", {}, { body });
const names = (count: number) => Array.from({ length: count }, (_, n) => `name-${n}`);

function sendWhole(bytes: number) {
  const files = [{ path: "f0.ts", content: "a".repeat(bytes) }];
  return onReview("POST /reviews/:id/diff/whole-files", { files }, { content: diff(1, 0) });
}

/** Flushed blocks can be repeated, so gigabytes are made without deflating gigabytes. */
function importLink(bytes: number) {
  const block = (text: string) => deflateRawSync(text, { finishFlush: constants.Z_FULL_FLUSH });
  const mebibytes = Array(Math.floor(bytes / 2 ** 20)).fill(block(" ".repeat(2 ** 20)));
  const data = Buffer.concat([block('{"p":"# Plan","a":[]'), ...mebibytes, deflateRawSync("}")]);
  return server.api("POST /reviews", {
    shareUrl: `https://example.com/#${data.toString("base64url")}`,
  });
}

describe.each([
  [
    "planBytes",
    8,
    /2 MiB/,
    (size) => create(repeatTo(size, "## Step\n\nMove **one** `shard` at a time.\n\n")),
  ],
  ["markdownDepth", 1000, /100/, (depth) => create(`${"> ".repeat(depth)}deep`)],
  ["diffBytes", 2, /20 MiB/, (size) => create(diff(200, size / 200))],
  ["diffFiles", 4, /30,000/, (files) => create(diff(files, 0))],
  ["commentBytes", 100, /64 KiB/, (size) => comment("a".repeat(size))],
  ["entriesPerReview", 10, /20,?000/, (count) => comment("Why?", count)],
  ["wholeFileBytes", 10, /1 MiB/, sendWhole],
  ["imageBytes", 10, /10 MiB/, (size) => upload(Buffer.concat([png()], size))],
  ["imagePixels", 100, /50 megapixels/, (size) => upload(png(10_000, 1, size / 10_000))],
  ["imagesPerEntry", 1000, /20/, (count) => comment("See", 1, names(count))],
  [
    "titleLength",
    1000,
    /200/,
    (size) => onReview("PATCH /reviews/:id", { title: "a".repeat(size) }),
  ],
  ["nameLength", 1000, /100/, (size) => server.api("PATCH /workspace", { name: "a".repeat(size) })],
  ["tagsPerReview", 1000, /20/, (count) => onReview("PATCH /reviews/:id", { tags: names(count) })],
  ["payloadBytes", 128, /32 MiB/, importLink],
  [
    "requestBytes",
    4,
    /48 MiB/,
    (size) => server.api("POST /reviews", { content: "# Plan", padding: " ".repeat(size) }),
  ],
])("%s", (name, farAbove, message, submit) => {
  test("just below it is taken", async () => {
    await expect(submit(Math.floor(LIMITS[name] * 0.99))).resolves.toBeTypeOf("object");
  });

  test("far above it is refused by name, and the server carries on", async () => {
    await expect(submit(LIMITS[name] * farAbove)).rejects.toThrow(message);
    expect((await fetch(`${server.url}/api/health`)).status).toBe(200);
  });
});

test("none of that troubles the log", () => {
  expect(server.output()).not.toMatch(/Warning|"level":"error"/);
});
