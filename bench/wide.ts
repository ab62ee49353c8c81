/**
 * Every feature through pages, HTTP, the command line and MCP against a real server, at the usual
 * size (40,000 characters of plan or 120,000 of diff, and 200 notes) and at ten times that.
 *
 *   npx tsx bench/wide.ts [name=path …] [--embedded] [--through Page,HTTP,CLI,MCP]
 *     [--only <pattern for names>] [--runs 3] [--scale <multiple of both sizes, up to 4>]
 *
 * A path is a Markdown file, a folder of them, JSON Lines of `{new}`, or `<first>.diff,<second>.diff`.
 * With none, the inputs are generated. Results add up in dist/wide.json, so it can run in parts.
 * CPU time is that of client, server and Postgres together. It is read from /proc, so needs Linux.
 */
import { parseArgs } from "node:util";
import { make } from "@/scripts/make.js";
import { withServer } from "./support/with-server";
import { cpuMs } from "./sync/measure";
import { timeFeatures } from "./wide/features";
import { generatedInputs, realInput } from "./wide/inputs";
import { report } from "./wide/report";

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    embedded: { type: "boolean" },
    through: { type: "string", default: "Page,HTTP,CLI,MCP" },
    only: { type: "string", default: "" },
    runs: { type: "string", default: "3" },
    scale: { type: "string", default: "1" },
  },
});

const given = positionals.map((pair) => pair.split("="));
const inputs = given.length
  ? given.map(([name, path]) => [name, realInput(path)])
  : Object.entries(generatedInputs());
const ways = options.through.split(",");
const pages = ways.includes("Page");

if (pages) make("pages");
await withServer({ embedded: options.embedded, pages }, async ({ server, postgresPid }) => {
  const results = await timeFeatures(server, {
    ways,
    inputs: inputs.filter(([name]) => new RegExp(options.only, "i").test(name)),
    runs: Number(options.runs),
    scale: Number(options.scale),
    cpu: () => cpuMs(process.pid) + (postgresPid ? cpuMs(postgresPid) : 0),
  });
  report(options.embedded ? "Embedded" : "Postgres", results);
});
