/**
 * The long run of the fault harness. It fails on the first broken promise.
 *
 *     npx tsx bench/faults.ts [postgres] [embedded] [--faults 100] [--seed 1] [--only compaction]
 */
import { execFileSync } from "node:child_process";
import { parseArgs } from "node:util";
import { FAULTS } from "@/test/sync/faults/faults";
import { runFaults } from "@/test/sync/faults/run";
import { seededRandom } from "./support/corpus";
import { printTable } from "./support/report";

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    faults: { type: "string", default: "100" },
    seed: { type: "string", default: "1" },
    only: { type: "string", default: "" },
  },
});
const seed = Number(options.seed);

/** Every kind in a shuffled order, again and again. */
function schedule(kinds: string[], count: number): string[] {
  const random = seededRandom(seed);
  const faults = [];
  while (faults.length < count) {
    const left = [...kinds];
    while (left.length > 0) faults.push(...left.splice(random() * left.length, 1));
  }
  return faults.slice(0, count);
}

function folderMiB(path: string): number {
  return parseInt(execFileSync("du", ["-sm", path], { encoding: "utf8" }));
}

for (const database of positionals.length > 0 ? positionals : Object.keys(FAULTS)) {
  const kinds = Object.keys(FAULTS[database]).filter((name) => name.match(options.only));
  const faults = schedule(kinds, Number(options.faults));
  const sizes = [];
  const { notes, writes } = await runFaults({
    database,
    seed,
    faults,
    stampede: 1000,
    afterFault(name, { storage }) {
      sizes.push(folderMiB(storage.env.PLANROOM_DATA_DIR));
      console.error(`${sizes.length} of ${faults.length}: ${name}`);
    },
  });

  console.log(`${database}, seed ${seed}: ${writes} writes left ${notes} notes, with none lost.\n`);
  printTable(
    ["Fault", "Times"],
    kinds.map((kind) => [kind, faults.filter((name) => name === kind).length]),
  );
  if (database === "embedded") {
    const quarters = [1, 2, 3, 4].map((n) => sizes[Math.ceil((sizes.length * n) / 4) - 1]);
    console.log(`Data folder after each quarter of the run: ${quarters.join(", ")} MiB\n`);
  }
}
process.exit();
