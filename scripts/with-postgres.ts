/** `npm run with-postgres -- <command>` runs it with TEST_DATABASE_URL naming a throwaway server. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { startPostgres } from "@/test/support/postgres";

const [command, ...args] = process.argv.slice(2);
if (!command) throw new Error("Name a command, such as: npm run with-postgres -- vitest run");

const postgres = await startPostgres();
try {
  const env = { ...process.env, TEST_DATABASE_URL: postgres.url };
  const child = spawn(command, args, { stdio: "inherit", env });
  for (const signal of ["SIGINT", "SIGTERM"] as const) process.on(signal, () => child.kill(signal));
  const [code] = (await once(child, "exit")) as [number | null];
  process.exitCode = code ?? 1;
} finally {
  await postgres.remove();
}
