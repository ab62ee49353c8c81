/** Hypothesis's npm package has only the built client, so its matcher is read from a checkout. */
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { build } from "esbuild";

const FOLDER = join(import.meta.dirname, "../peers/anchoring");
/** What its client keeps on either side of a quote. */
const CONTEXT = 32;

export async function loadHypothesis(checkout: string) {
  if (!existsSync(join(FOLDER, "node_modules"))) {
    mkdirSync(FOLDER, { recursive: true });
    writeFileSync(join(FOLDER, "package.json"), "{}");
    execFileSync("npm", ["install", "approx-string-match@2.0.0"], { cwd: FOLDER });
  }
  const outfile = join(FOLDER, "match-quote.mjs");
  await build({
    entryPoints: [resolve(checkout, "src/annotator/anchoring/match-quote.ts")],
    nodePaths: [join(FOLDER, "node_modules")],
    bundle: true,
    format: "esm",
    outfile,
  });
  const { matchQuote } = await import(outfile);

  return (before, after, ranges) =>
    ranges.map(({ start, end }) =>
      matchQuote(after, before.slice(start, end), {
        prefix: before.slice(Math.max(0, start - CONTEXT), start),
        suffix: before.slice(end, end + CONTEXT),
        hint: start,
      }),
    );
}
