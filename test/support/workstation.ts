import { execFileSync } from "node:child_process";
import { mkdirSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { planroom, startPlanroom } from "./cli";
import type { RunOptions } from "./process";
import type { TestServer } from "./server";
import { temporaryFolder } from "./storage";

export type Workstation = Awaited<ReturnType<typeof createWorkstation>>;

/** A developer's machine: a home folder, a repository `shop` on branch `cache`, an agent token. */
export async function createWorkstation(server: Pick<TestServer, "url" | "api">) {
  const home = realpathSync(temporaryFolder());
  const cwd = join(home, "shop");
  execFileSync("git", ["init", "-q", "-b", "cache", cwd]);
  const { token } = await server.api("POST /tokens", { name: "Claude", kind: "agent" });
  const env = { HOME: home, TMPDIR: home, PLANROOM_URL: server.url, PLANROOM_TOKEN: token };
  const here = (options?: RunOptions) => ({ cwd, ...options, env: { ...env, ...options?.env } });

  function write(name: string, content: string | Buffer) {
    const path = join(cwd, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
    return path;
  }

  return {
    home,
    cwd,
    env,
    write,
    run: (args: string[], options?: RunOptions) => planroom(args, here(options)),
    start: (args: string[], options?: RunOptions) => startPlanroom(args, here(options)),
    /** What Claude Code gives a hook as a conversation leaves plan mode. */
    hookInput: (conversation: string, plan: string, event = "PermissionRequest") =>
      JSON.stringify({
        session_id: conversation,
        cwd,
        hook_event_name: event,
        tool_name: "ExitPlanMode",
        tool_input: { plan: "# Stale", planFilePath: write(`${conversation}.md`, plan), extra: 1 },
      }),
    remove: () => rmSync(home, { recursive: true }),
  };
}

export const REVIEW_ID = /(?<=\/r\/)[\w-]+(?=\n)/;
