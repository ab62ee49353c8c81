/**
 * Carrying notes to a new version, beside Hypothesis's matcher, and placing imported quotes.
 *
 *   npx tsx bench/anchoring.ts [--pairs <pairs.jsonl>] [--hypothesis <checkout of hypothesis/client>]
 *
 * A pair is `{old, new, anchors: [{start, end, truth}]}`, where `truth` is a range in `new` or null.
 */
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { alignTexts } from "@/lib/anchoring/carry";
import { createQuoteFinder } from "@/lib/anchoring/find-quote";
import { loadHypothesis } from "./anchoring/hypothesis";
import { SHAPES } from "./anchoring/shapes";
import { percentile, printTable } from "./support/report";

const { values: options } = parseArgs({
  options: { pairs: { type: "string" }, hypothesis: { type: "string" } },
});
const RUNS = 15;

function planroom(before, after, ranges) {
  const { carry } = alignTexts(before, after);
  return ranges.map(carry).map((found) => ("start" in found ? found : null));
}

/** For each job the median, in milliseconds of CPU. They take turns, so all meet the same machine. */
function cpuTimes(jobs, runs) {
  const rounds = Array.from({ length: runs }, () =>
    jobs.map((job) => {
      const start = process.cpuUsage();
      job();
      const { user, system } = process.cpuUsage(start);
      return (user + system) / 1000;
    }),
  );
  return jobs.map((_, index) =>
    percentile(
      rounds.map((round) => round[index]),
      0.5,
    ),
  );
}

/** Right is an overlap of half or more, as intersection over union, or both being null. */
function judge(found, truth) {
  if (!found) return truth ? "lost" : "right";
  if (!truth) return "wrong";
  const shared = Math.min(found.end, truth.end) - Math.max(found.start, truth.start);
  const both = Math.max(found.end, truth.end) - Math.min(found.start, truth.start);
  return shared / both >= 0.5 ? "right" : "wrong";
}

function score(methods, pairs) {
  const truths = pairs.flatMap((pair) => pair.anchors.map((anchor) => anchor.truth));
  const jobs = Object.values(methods).map(
    (method) => () => pairs.flatMap((pair) => method(pair.old, pair.new, pair.anchors)),
  );
  const times = cpuTimes(jobs, RUNS);
  return Object.keys(methods).map((name, at) => {
    const verdicts = jobs[at]().map((found, index) => judge(found, truths[index]));
    const share = (kind) => (100 * verdicts.filter((one) => one === kind).length) / verdicts.length;
    return [name, share("right"), share("wrong"), share("lost"), times[at] / pairs.length];
  });
}

if (options.pairs) {
  const pairs = readFileSync(options.pairs, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const methods = { Planroom: planroom };
  if (options.hypothesis)
    methods["Hypothesis's matchQuote"] = await loadHypothesis(options.hypothesis);
  printTable(["Method", "Right %", "Wrong place %", "Lost %", "ms a pair"], score(methods, pairs));
}

const sizes = [10_000, 40_000];
const rows = Object.entries(SHAPES).map(([name, make]) => [
  name,
  ...sizes.flatMap((lines) => {
    const { before, after, ranges } = make(lines);
    const quotes = ranges.map(({ start, end }) => before.slice(start, end));
    function findAll() {
      const find = createQuoteFinder(after);
      for (const quote of quotes) find(quote);
    }
    return cpuTimes([() => planroom(before, after, ranges), findAll], 3);
  }),
]);
const columns = sizes.flatMap((lines) =>
  ["carry", "find quotes"].map((job) => `${lines} lines, ${job}`),
);
printTable(["A note on every fifth line, ms", ...columns], rows);
