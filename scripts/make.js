/**
 * Installs and builds what is missing or stale, judged by content: `node scripts/make.js <step>`.
 * Plain JavaScript with no dependencies, because it is the first thing to run in a fresh clone.
 */
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";

export const ROOT = join(import.meta.dirname, "..");

const PROGRAM_INPUTS = ["package-lock.json", "tsconfig.json", "prisma/schema", "lib"];
const NOT_AN_INPUT = /\.test\.tsx?$|^lib.db.generated/;

/** In order: each step needs those before it. */
const STEPS = [
  {
    name: "dependencies",
    says: "Installing dependencies",
    inputs: ["package-lock.json"],
    output: "node_modules",
    isDone: lockIsInstalled,
    run: () => run("npm ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error"),
  },
  {
    name: "contract",
    says: "Generating the database's types",
    inputs: ["package-lock.json", "prisma/schema"],
    output: "lib/db/generated",
    run: () => run("prisma contract emit --quiet --format human"),
  },
  {
    name: "program",
    says: "Bundling the server and the command",
    inputs: [...PROGRAM_INPUTS, "package.json", "bin", "scripts/bundle.ts"],
    output: "dist/node",
    run: () => run("tsx scripts/build-program.ts"),
  },
  {
    name: "pages",
    says: "Building the pages",
    inputs: [...PROGRAM_INPUTS, "app", "components", "next.config.ts", "postcss.config.js"],
    output: ".next",
    run: () => run("next build && tsx scripts/unlink-externals.ts && tsx scripts/hint-compiler.ts"),
  },
];

export function make(goal) {
  const last = STEPS.findIndex(({ name }) => name === goal);
  if (last < 0) throw new Error(`Name one of: ${STEPS.map(({ name }) => name).join(", ")}.`);
  for (const step of STEPS.slice(0, last + 1)) {
    // The stamp lives in the output, so that deleting one deletes both.
    const stamp = join(ROOT, step.output, ".inputs");
    const hash = hashFiles(step.inputs);
    if (existsSync(stamp) && readFileSync(stamp, "utf8") === hash) continue;
    rmSync(stamp, { force: true });
    if (!step.isDone?.()) {
      console.error(`${step.says}…`);
      step.run();
    }
    writeFileSync(stamp, hash);
  }
}

function hashFiles(inputs) {
  const hash = createHash("sha256");
  const add = (path) => {
    const stats = statSync(join(ROOT, path), { throwIfNoEntry: false });
    if (!stats || NOT_AN_INPUT.test(path)) return;
    if (stats.isFile()) hash.update(`${path}\0`).update(readFileSync(join(ROOT, path)));
    else for (const name of readdirSync(join(ROOT, path)).sort()) add(join(path, name));
  };
  inputs.forEach(add);
  return hash.digest("hex");
}

/** True after someone's own `npm install`, which leaves no stamp. */
function lockIsInstalled() {
  const read = (...path) => JSON.parse(readFileSync(join(ROOT, ...path), "utf8"));
  return Object.entries(read("package-lock.json").packages).every(
    ([path, { version, optional }]) =>
      optional ||
      (existsSync(join(ROOT, path, "package.json")) &&
        read(path, "package.json").version === version),
  );
}

/** Output goes to standard error: standard output belongs to the command that the build is for. */
function run(command) {
  const { status } = spawnSync(command, {
    cwd: ROOT,
    shell: true,
    stdio: ["ignore", 2, 2],
    env: {
      ...process.env,
      PATH: `${join(ROOT, "node_modules/.bin")}${delimiter}${process.env.PATH}`,
      DO_NOT_TRACK: "1",
      NEXT_TELEMETRY_DISABLED: "1",
    },
  });
  if (status === 0) return;
  console.error(`Failed: ${command}`);
  process.exit(1);
}

if (import.meta.main) make(process.argv[2]);
