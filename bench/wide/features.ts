import { createWorkstation } from "@/test/support/workstation";
import type { TestServer } from "@/test/support/server";
import { percentile, printTable } from "../support/report";
import type { Input } from "./inputs";
import { STORIES } from "./stories";

const SCALES = [1, 10];
/** Ten times the input may cost this many times more before it counts as a fault. */
const TOLERATED_GROWTH = 15;
/** CPU time comes in ticks of 10 ms, so smaller figures give no ratio. */
const FLOOR_MS = 15;

interface Options {
  inputs: Record<string, (scale: number) => Input>;
  only: RegExp;
  runs: number;
  cpu: () => number;
}

export async function timeFeatures(server: TestServer, { inputs, only, runs, cpu }: Options) {
  const station = await createWorkstation(server);
  /** By "interface, feature, input", then by scale. */
  const samples = new Map<string, { wall: number; cpu: number }[][]>();

  for (const [inputName, build] of Object.entries(inputs)) {
    const stories = Object.entries(STORIES).filter(([way]) => only.test(`${way} ${inputName}`));
    for (const [size, scale] of SCALES.entries()) {
      const input = stories.length > 0 && build(scale);
      for (const [way, story] of stories) {
        async function step(feature, work) {
          const start = { cpu: cpu(), wall: performance.now() };
          const result = await work();
          const key = [way, feature, inputName].join("\t");
          const sizes = samples.get(key) ?? SCALES.map(() => []);
          sizes[size].push({ wall: performance.now() - start.wall, cpu: cpu() - start.cpu });
          samples.set(key, sizes);
          return result;
        }
        console.error(`${way}, ${inputName}, ${scale}×`);
        // Untimed, so that compiling the code is not counted against the first input.
        if (![...samples.keys()].some((key) => key.startsWith(way)))
          await story({ server, station, step: (_, work) => work() }, input);
        for (let run = 0; run < runs; run++) await story({ server, station, step }, input);
      }
    }
  }
  station.remove();
  report(samples);
}

function report(samples) {
  const median = (runs, measure) =>
    percentile(
      runs.map((run) => run[measure]),
      0.5,
    );
  const results = [...samples].map(([key, sizes]) => {
    const [wall, cpu] = ["wall", "cpu"].map((measure) =>
      sizes.map((runs) => median(runs, measure)),
    );
    const growth = cpu[1] / Math.max(cpu[0], FLOOR_MS);
    return { cpu, growth, row: [...key.split("\t"), ...wall, ...cpu, growth] };
  });
  const head = [
    "Through",
    "Feature",
    "Input",
    "ms",
    "ms at 10×",
    "CPU ms",
    "CPU ms at 10×",
    "Growth",
  ];
  function print(title, chosen) {
    console.log(`## ${title}\n`);
    if (chosen.length === 0) console.log("None.\n");
    else
      printTable(
        head,
        chosen.map(({ row }) => row),
      );
  }
  print("Every feature", results);
  print("The ten worst", results.toSorted((a, b) => b.cpu[1] - a.cpu[1]).slice(0, 10));
  print(
    "Growing faster than the input",
    results.filter(({ growth }) => growth > TOLERATED_GROWTH),
  );
}
