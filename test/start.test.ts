import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scripts } from "@/package.json";
import { packagePath } from "@/lib/runtime/paths";
import { bundle } from "@/scripts/bundle";
import { startProcess } from "./support/process";
import { temporaryFolder } from "./support/storage";

// npm signals the shell that runs a script, and dash would die of it and leave the server running.
test("SIGTERM to `npm start` reaches the server", async () => {
  const cwd = temporaryFolder();
  mkdirSync(join(cwd, "scripts"));
  writeFileSync(join(cwd, "package.json"), JSON.stringify({ scripts: { start: scripts.start } }));
  writeFileSync(
    join(cwd, "scripts/planroom.js"),
    `process.on("SIGTERM", () => process.exit(42)); console.log("up"); setTimeout(() => {}, 30_000);`,
  );
  const npm = startProcess("npm", ["start", "--silent", "--no-update-notifier"], {
    cwd,
    env: { HOME: cwd },
  });
  await npm.prints(/up/);
  npm.kill("SIGTERM");
  expect((await npm.done).code).toBe(42);
  rmSync(cwd, { recursive: true });
});

test("SIGTERM to `npx planroom serve` stops the server cleanly", async () => {
  await bundle(["lib/server/shutdown.ts"], { outdir: "dist/test/shutdown" });
  const cwd = temporaryFolder();
  mkdirSync(join(cwd, "node_modules/.bin"), { recursive: true });
  writeFileSync(join(cwd, "package.json"), "{}");
  writeFileSync(
    join(cwd, "node_modules/.bin/planroom"),
    `#!/usr/bin/env node
    import(${JSON.stringify(packagePath("dist/test/shutdown/shutdown.js"))}).then(({ stopOnSignal }) => {
      stopOnSignal(async () => console.log("stopped"));
      console.log("up");
      setTimeout(() => {}, 30_000);
    });`,
    { mode: 0o755 },
  );
  const npx = startProcess("npx", ["--offline", "planroom", "serve"], { cwd, env: { HOME: cwd } });
  await npx.prints(/^up/m);
  npx.kill("SIGTERM");
  expect((await npx.done).stdout).toContain("stopped");
  rmSync(cwd, { recursive: true });
});
