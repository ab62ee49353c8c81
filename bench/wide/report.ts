import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { packagePath } from "@/lib/runtime/paths";
import { printTable } from "../support/report";
import type { Timing } from "./features";

const SAVED = packagePath("dist/wide.json");
/** Ten times the input may cost this many times more before it counts as a fault. */
const TOLERATED_GROWTH = 15;
/** CPU time comes in ticks of 10 ms, so smaller figures give no ratio. */
const FLOOR_MS = 20;

type Row = [name: string, Timing];

const growthOf = ([, { cpu }]: Row) => cpu[1] / Math.max(cpu[0], FLOOR_MS);

function print(title: string, rows: Row[]): void {
  console.log(`## ${title}\n`);
  printTable(
    ["Database", "Through", "Feature", "Input", "ms", "At 10×", "CPU ms", "At 10×", "Growth"],
    rows.map((row) => [...row[0].split(" | "), ...row[1].wall, ...row[1].cpu, growthOf(row)]),
  );
}

/** Prints this run's results, then the worst of all that have been saved. */
export function report(database: string, results: Record<string, Timing>): void {
  const fresh = Object.entries(results).map(([key, one]): Row => [`${database} | ${key}`, one]);
  const earlier = existsSync(SAVED) ? JSON.parse(readFileSync(SAVED, "utf8")) : {};
  const saved = { ...earlier, ...Object.fromEntries(fresh) };
  writeFileSync(SAVED, JSON.stringify(saved));

  const all = Object.entries<Timing>(saved).sort(([, a], [, b]) => b.cpu[1] - a.cpu[1]);
  const featureOf = ([name]: Row) => name.split(" | ").slice(1, 3).join();
  const worst = all.filter((row) => row === all.find((one) => featureOf(one) === featureOf(row)));
  print("This run", fresh);
  print(
    `The ten costliest features, each at its worst, of ${all.length} cases`,
    worst.slice(0, 10),
  );
  print(
    "Growing faster than the input",
    all.filter((row) => growthOf(row) > TOLERATED_GROWTH),
  );
}
