/**
 * Submits and opens diffs in a real browser, with a cold cache.
 *
 *   npx tsx bench/code-review.ts [real.diff ...]
 */
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { startStage } from "./page/stage";
import { percentile, printTable } from "./support/report";

const RUNS = 3;

function addedFile(path, lines) {
  const body = lines.map((line) => `+${line}\n`).join("");
  return `--- /dev/null\n+++ b/${path}\n@@ -0,0 +1,${lines.length} @@\n${body}`;
}

function generated(files, linesEach) {
  const code = (file) =>
    Array.from(
      { length: linesEach },
      (_, n) => `export const limit${n} = compute("${file}", ${n});`,
    );
  return Array.from({ length: files }, (_, n) =>
    addedFile(`src/${n % 40}/file${n}.ts`, code(n)),
  ).join("");
}

const diffs = [
  ["generated", generated(300, 100)],
  ["generated", generated(3000, 100)],
  ["with a 4 MB line", generated(10, 100) + addedFile("bundle.js", ["f(1);".repeat(800_000)])],
  ...process.argv.slice(2).map((path) => [basename(path), readFileSync(path, "utf8")]),
];

const stage = await startStage();

async function measure(url) {
  const page = await stage.coldPage();
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable");
  async function cpu() {
    const { metrics } = await devtools.send("Performance.getMetrics");
    return metrics.find(({ name }) => name === "ThreadTime").value * 1000;
  }

  await page.goto(url);
  const mark = await page.waitForFunction(
    () => performance.getEntriesByName("planroom:ready")[0]?.startTime,
  );
  const [ready, readyCpu] = [await mark.jsonValue(), await cpu()];
  await page.waitForLoadState("networkidle");

  const before = await cpu();
  const frames = await page.getByRole("region", { name: "Changes" }).evaluate(async (list) => {
    const gaps = [];
    for (let last = performance.now(); gaps.length < 200; last = performance.now()) {
      list.scrollTop += 60;
      await new Promise(requestAnimationFrame);
      gaps.push(performance.now() - last);
    }
    return gaps;
  });
  const frameCpu = ((await cpu()) - before) / frames.length;
  await page.close();
  return [ready, readyCpu, percentile(frames, 0.95), frameCpu];
}

const rows = [];
try {
  for (const [name, content] of diffs) {
    const start = performance.now();
    const { url, files } = await stage.server.api("POST /reviews", { content });
    const submit = performance.now() - start;
    const runs = [];
    while (runs.length < RUNS) runs.push(await measure(url));
    const medians = runs[0].map((_, column) =>
      percentile(
        runs.map((run) => run[column]),
        0.5,
      ),
    );
    const lines = files.reduce((sum, file) => sum + file.added + file.deleted, 0);
    rows.push([name, files.length, lines, submit, ...medians]);
  }
} finally {
  await stage.close();
}
printTable(
  [
    "Diff",
    "Files",
    "Changed lines",
    "Submit, ms",
    "Ready, ms",
    "Main-thread CPU, ms",
    "Scrolling: p95 frame, ms",
    "CPU a frame, ms",
  ],
  rows,
);
