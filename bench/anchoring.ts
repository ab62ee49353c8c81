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
const RUNS = 7;

function planroom(before, after, ranges) {
  const { carry } = alignTexts(before, after);
  return ranges.map(carry).map((found) => ("start" in found ? found : null));
}

/** The median, in milliseconds of CPU, which a busy machine does not inflate. */
function cpuTime(work, runs = RUNS) {
  const samples = Array.from({ length: runs }, () => {
    const start = process.cpuUsage();
    work();
    const { user, system } = process.cpuUsage(start);
    return (user + system) / 1000;
  });
  return percentile(samples, 0.5);
}

/** Right is an overlap of half or more, as intersection over union, or both being null. */
function judge(found, truth) {
  if (!found) return truth ? "lost" : "right";
  if (!truth) return "wrong";
  const shared = Math.min(found.end, truth.end) - Math.max(found.start, truth.start);
  const both = Math.max(found.end, truth.end) - Math.min(found.start, truth.start);
  return shared / both >= 0.5 ? "right" : "wrong";
}

function score(name, method, pairs) {
  const run = () => pairs.flatMap((pair) => method(pair.old, pair.new, pair.anchors));
  const truths = pairs.flatMap((pair) => pair.anchors.map((anchor) => anchor.truth));
  const verdicts = run().map((found, index) => judge(found, truths[index]));
  const share = (kind) => (100 * verdicts.filter((one) => one === kind).length) / verdicts.length;
  return [name, share("right"), share("wrong"), share("lost"), cpuTime(run) / pairs.length];
}

if (options.pairs) {
  const pairs = readFileSync(options.pairs, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const rows = [score("Planroom", planroom, pairs)];
  if (options.hypothesis) {
    rows.push(score("Hypothesis's matchQuote", await loadHypothesis(options.hypothesis), pairs));
  }
  printTable(["Method", "Right %", "Wrong place %", "Lost %", "ms a pair"], rows);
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
    return [cpuTime(() => planroom(before, after, ranges), 3), cpuTime(findAll, 3)];
  }),
]);
const columns = sizes.flatMap((lines) =>
  ["carry", "find quotes"].map((job) => `${lines} lines, ${job}`),
);
printTable(["A note on every fifth line, ms", ...columns], rows);
