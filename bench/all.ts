/**
 * `npm run bench`: the benchmarks that compare with a peer, or those that are named.
 *
 *     npm run bench -- [name …] [--portal <folder>] [--pairs <file>] [--hypothesis <folder>]
 */
import { spawnSync } from "node:child_process";
import { parseArgs } from "node:util";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    portal: { type: "string" },
    pairs: { type: "string" },
    hypothesis: { type: "string" },
  },
});

/** The options that each takes from here. Run its file for the rest. */
const COMPARED = { "page-open": ["portal"], sync: [], anchoring: ["pairs", "hypothesis"] };

for (const name of positionals.length > 0 ? positionals : Object.keys(COMPARED)) {
  console.log(`## ${name}\n`);
  const options = (COMPARED[name] ?? []).flatMap((option) =>
    values[option] ? [`--${option}`, values[option]] : [],
  );
  const { status } = spawnSync("tsx", [`bench/${name}.ts`, ...options], { stdio: "inherit" });
  if (status !== 0) process.exitCode = 1;
}
