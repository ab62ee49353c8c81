import type { TestServer } from "@/test/support/server";
import { createWorkstation } from "@/test/support/workstation";
import { median } from "../sync/measure";
import type { Input } from "./inputs";
import { page } from "./page-story";
import { cli, http, mcp } from "./stories";

const STORIES = { Page: page, HTTP: http, CLI: cli, MCP: mcp };

interface Options {
  ways: string[];
  inputs: [name: string, build: (scale: number) => Input][];
  runs: number;
  scale: number;
  cpu: () => number;
}

/** Milliseconds, at the usual size and at ten times that. */
export type Timing = Record<"wall" | "cpu", number[]>;

/** By "interface | feature | input", the median of the runs. */
export async function timeFeatures(server: TestServer, options: Options) {
  const { ways, inputs, runs, scale, cpu } = options;
  const station = await createWorkstation(server);
  const results: Record<string, Timing> = {};

  async function tell(story, input: Input, times: number) {
    const samples = [];
    async function step(feature, work) {
      const start = { cpu: cpu(), wall: performance.now() };
      const result = await work();
      samples.push({ feature, wall: performance.now() - start.wall, cpu: cpu() - start.cpu });
      return result;
    }
    for (let run = 0; run < times; run++) await story({ server, station, step }, input);
    return samples;
  }

  for (const [name, build] of inputs) {
    const sizes = [build(scale), build(10 * scale)];
    for (const way of ways) {
      console.error(`${way}, ${name}`);
      const story = STORIES[way];
      // Untimed, so that compiling the code is not counted.
      await tell(story, sizes[0], 1);
      const bySize = [await tell(story, sizes[0], runs), await tell(story, sizes[1], runs)];
      for (const { feature } of bySize[0]) {
        const medians = (measure) =>
          bySize.map((all) =>
            median(all.flatMap((s) => (s.feature === feature ? s[measure] : []))),
          );
        results[`${way} | ${feature} | ${name}`] = { wall: medians("wall"), cpu: medians("cpu") };
      }
    }
  }
  station.remove();
  return results;
}
