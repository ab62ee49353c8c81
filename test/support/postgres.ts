import { execFile, execFileSync } from "node:child_process";
import { chownSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { freePort } from "./free-port";

export interface TestPostgres {
  url: string;
  start(): Promise<void>;
  /** `immediate` is a crash: no checkpoint, and recovery at the next start. */
  stop(mode?: "fast" | "immediate"): Promise<void>;
  /** Where the first line is the postmaster's process id. */
  pidFile: string;
  remove(): Promise<void>;
}

const DEBIAN_BIN = "/usr/lib/postgresql/15/bin";

/** Postgres refuses to run as root. */
export function unprivilegedUser(): { uid?: number; gid?: number } {
  if (process.getuid?.() !== 0) return {};
  const id = (flag: string) => Number(execFileSync("id", [flag, "nobody"], { encoding: "utf8" }));
  return { uid: id("-u"), gid: id("-g") };
}

/** A throwaway Postgres server: Debian's 15, or else the one on PATH. */
export async function startPostgres(): Promise<TestPostgres> {
  const folder = mkdtempSync(join(tmpdir(), "planroom-postgres-"));
  const data = join(folder, "data");
  const user = unprivilegedUser();
  if (user.uid) chownSync(folder, user.uid, user.gid!);
  const port = await freePort();

  async function run(program: string, ...args: string[]) {
    const path = existsSync(DEBIAN_BIN) ? join(DEBIAN_BIN, program) : program;
    await promisify(execFile)(path, ["-D", data, ...args], { ...user, cwd: folder });
  }

  const options = `-p ${port} -k ${folder} -c listen_addresses=127.0.0.1 -c max_connections=200`;
  const postgres: TestPostgres = {
    url: `postgres://postgres@127.0.0.1:${port}/postgres`,
    pidFile: join(data, "postmaster.pid"),
    start: () => run("pg_ctl", "start", "-l", join(folder, "log"), "-o", options),
    stop: (mode = "fast") => run("pg_ctl", "stop", "-m", mode),
    async remove() {
      if (existsSync(postgres.pidFile)) await postgres.stop("immediate");
      rmSync(folder, { recursive: true });
    },
  };
  await run("initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--locale=C.UTF-8", "-N");
  await postgres.start();
  return postgres;
}
