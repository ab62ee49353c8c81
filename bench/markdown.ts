/**
 * CPU time to render, compare and edit plans: real ones, and texts built to be slow.
 * Usage: npx tsx bench/markdown.ts [documents] [--hostile [--only <pattern>] [--size <characters>]]
 */
import { parseArgs } from "node:util";
import MarkdownIt from "markdown-it";
import { applyEdits } from "@/lib/markdown/apply-edits";
import { diffSource, renderComparison } from "@/lib/markdown/compare";
import { renderPlan } from "@/lib/markdown/render";
import { visibleText } from "@/lib/markdown/visible-text";
import { LIMITS } from "@/lib/model/limits";
import { isProblem } from "@/lib/model/problem";
import { HOSTILE } from "@/test/support/hostile-markdown";
import { KOREAN, readDocuments, seededRandom } from "./support/corpus";
import { percentile, printTable } from "./support/report";

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { hostile: { type: "boolean" }, only: { type: "string" }, size: { type: "string" } },
});

let runs = 0;

/** The median, in milliseconds. Each run gets a text of its own, so that no parse is reused. */
function cpu(source: string, work: (source: string) => unknown, times: number): number | string {
  const samples = [];
  while (samples.length < times) {
    const text = `${source}\n\n${runs++}`;
    const before = process.cpuUsage();
    try {
      work(text);
    } catch (error) {
      if (isProblem(error)) return "refused";
      throw error;
    }
    const { user, system } = process.cpuUsage(before);
    samples.push((user + system) / 1000);
  }
  return percentile(samples, 0.5);
}

/** One word in about every thousand characters is another. */
function revised(source: string): string {
  let last = 0;
  return source.replace(/[\p{L}]+/gu, (word, at) =>
    at - last > 1000 ? ((last = at), "other") : word,
  );
}

function withEdits(source: string) {
  const { starts, ends } = visibleText(source);
  const units = [...starts.keys()].filter(
    (unit) => unit % 1000 === 500 && starts[unit] < ends[unit],
  );
  const range = (unit: number) => ({ start: starts[unit], end: ends[unit] });
  return applyEdits(
    source,
    units.map((unit) => ({ id: `${unit}`, type: "REPLACEMENT", range: range(unit), text: "x" })),
  );
}

const plain = new MarkdownIt({ html: true });

function measure(name: string, source: string, times: number) {
  const older = revised(source);
  return [
    name,
    source.length / 1024,
    cpu(source, (text) => plain.render(text), times),
    cpu(source, renderPlan, times),
    cpu(source, (text) => renderComparison(`${older}\n\n${runs}.`, text), times),
    cpu(source, (text) => diffSource(older, text), times),
    cpu(source, withEdits, times),
  ];
}

function realRows() {
  const all = readDocuments(positionals[0]).join("\n\n");
  const ofSize = (size: number) => all.repeat(Math.ceil(size / all.length)).slice(0, size);
  return [
    measure("Design documents", ofSize(20 * 1024), 31),
    measure("Design documents", ofSize(200 * 1024), 7),
    measure("Design documents", ofSize(LIMITS.planBytes), 3),
    measure("Korean", KOREAN.document(seededRandom(1), 2_500), 7),
  ];
}

function hostileRows() {
  return Object.entries(HOSTILE)
    .filter(([name]) => new RegExp(values.only ?? "").test(name))
    .map(([name, make]) =>
      measure(name.replaceAll("|", "\\|"), make(Number(values.size ?? LIMITS.planBytes)), 1),
    );
}

printTable(
  [
    "Text",
    "KiB",
    "markdown-it alone, ms",
    "Render, ms",
    "Compare, ms",
    "Source diff, ms",
    "Apply edits, ms",
  ],
  values.hostile ? hostileRows() : realRows(),
);
