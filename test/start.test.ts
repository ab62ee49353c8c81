import { writeFileSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scripts } from "@/package.json";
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
