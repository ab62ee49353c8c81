/**
 * Every feature through HTTP, the command line and MCP against a real server, at the usual size
 * (40,000 characters of plan or 120,000 of diff, and 200 notes) and at ten times that. Then how
 * other rooms fare while the largest inputs are submitted.
 *
 *   npx tsx bench/wide.ts [features | rooms] [--embedded] [--documents <folder or .jsonl>]
 *     [--only <pattern, such as "HTTP Korean">] [--runs 3]
 *
 * CPU time is that of client, server and Postgres together. It is read from /proc, so needs Linux.
 */
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { startPostgres } from "@/test/support/postgres";
import { startServer } from "@/test/support/server";
import { createStorage } from "@/test/support/storage";
import { readDocuments } from "./support/corpus";
import { cpuMs } from "./sync/measure";
import { timeBystanders } from "./wide/bystanders";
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
  },
});

const pieces = planPieces(readDocuments(options.documents));
const plans = Object.entries(pieces).map(([name, piece]) => [name, (scale) => plan(piece, scale)]);
const postgres = options.embedded ? undefined : await startPostgres();
const postgresPid = postgres && parseInt(readFileSync(postgres.pidFile, "utf8"));
const storage = await createStorage(postgres?.url ?? "");
const server = await startServer({ storage });
try {
  if (part !== "features") await timeBystanders(server, pieces["Design documents"]);
  if (part !== "rooms") {
    await timeFeatures(server, {
      inputs: { ...Object.fromEntries(plans), Diff: diff },
      only: new RegExp(options.only, "i"),
      runs: Number(options.runs),
      cpu: () => cpuMs(process.pid) + (postgres ? cpuMs(postgresPid) : 0),
    });
  }
} finally {
  await server.close();
  await storage.remove();
  await postgres?.remove();
}
