/**
 * Every feature through HTTP, the command line and MCP against a real server, at the usual size
 * (40,000 characters of plan or 120,000 of diff, and 200 notes) and at ten times that. Then how
 * other rooms fare while the largest inputs are submitted.
 *
 *   npx tsx bench/wide.ts [features | rooms] [--embedded] [--documents <folder or .jsonl>]
 *     [--only <pattern, such as "HTTP Korean">] [--runs 3] [--scale <multiple of both sizes, up to 4>]
 *
 * CPU time is that of client, server and Postgres together. It is read from /proc, so needs Linux.
 */
import { parseArgs } from "node:util";
import { readDocuments } from "./support/corpus";
import { withServer } from "./support/with-server";
import { cpuMs } from "./sync/measure";
import { timeFeatures } from "./wide/features";
import { diff, plan, planPieces } from "./wide/inputs";

const {
  values: options,
  positionals: [part],
} = parseArgs({
  allowPositionals: true,
  options: {
    embedded: { type: "boolean" },
    documents: { type: "string" },
    only: { type: "string", default: "" },
    runs: { type: "string", default: "3" },
    scale: { type: "string", default: "1" },
  },
});

const base = Number(options.scale);
const pieces = planPieces(readDocuments(options.documents));
const plans = Object.entries(pieces).map(([name, piece]) => [
  name,
  (scale) => plan(piece, scale * base),
]);
await withServer(options.embedded, async ({ server, postgresPid }) => {
  if (part !== "rooms") {
    await timeFeatures(server, {
      inputs: { ...Object.fromEntries(plans), Diff: (scale) => diff(scale * base) },
      only: new RegExp(options.only, "i"),
      runs: Number(options.runs),
      cpu: () => cpuMs(process.pid) + (postgresPid ? cpuMs(postgresPid) : 0),
    });
  }
});
