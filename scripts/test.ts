/** `npm test`. With `--all`, also what needs Postgres and nginx installed, or the registry. */
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ensureChromium } from "./chromium";

const REPORT = join(mkdtempSync(join(tmpdir(), "planroom-report-")), "report.json");
const VITEST = `vitest run --reporter=default --reporter=json --outputFile.json="${REPORT}"`;
const PLAYWRIGHT = "playwright test --reporter=list,json";

/** These never touch a database. */
const PURE = "{components,lib/{model,markdown,anchoring,patch,share,feedback}}/**";

const checks = {
  Lint: "eslint --cache --cache-location node_modules/.cache/eslint/ .",
  Format: "prettier --check --cache --log-level warn .",
  Types: "tsc",
  "Unit tests": VITEST,
  "Browser tests": `${PLAYWRIGHT} --project=pages`,
  ...(process.argv.includes("--all") && {
    "Schema and migrations": "tsx scripts/migration.ts",
    "On a Postgres server": `tsx scripts/with-postgres.ts ${VITEST} --exclude "${PURE}"`,
    "The installed package": `${PLAYWRIGHT} --project=package`,
  }),
};

/** From whichever runner has just written its report. */
function takeCounts(): { passed: number; failed: number } {
  if (!existsSync(REPORT)) return { passed: 0, failed: 0 };
  const { numPassedTests, numFailedTests, stats } = JSON.parse(readFileSync(REPORT, "utf8"));
  rmSync(REPORT);
  return { passed: numPassedTests ?? stats.expected, failed: numFailedTests ?? stats.unexpected };
}

ensureChromium();
const results = Object.entries(checks).map(([name, command]) => {
  console.log(`\n== ${name}`);
  const env = { ...process.env, PLAYWRIGHT_JSON_OUTPUT_FILE: REPORT };
  const ok = spawnSync(command, { shell: true, stdio: "inherit", env }).status === 0;
  const { passed, failed } = takeCounts();
  // A check that fails with no test to blame counts as one failure.
  return { name, passed, failed: Math.max(failed, ok ? 0 : 1) };
});

const total = (key: "passed" | "failed"): number => results.reduce((sum, r) => sum + r[key], 0);
console.log();
for (const { name, failed } of results) console.log(`${failed ? "FAIL" : "ok  "} ${name}`);
console.log(`\n${total("passed")} passed, ${total("failed")} failed`);
process.exitCode = total("failed") > 0 ? 1 : 0;
