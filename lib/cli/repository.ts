import { spawnSync } from "node:child_process";
import { basename, resolve } from "node:path";
import { LIMITS } from "@/lib/model/limits";

/** Empty outside a repository, or without git. */
function ask(cwd: string, ...args: string[]): string {
  const { status, stdout } = spawnSync("git", args, { cwd, encoding: "utf8" });
  return status === 0 ? stdout.trim() : "";
}

export function repositoryRoot(cwd: string): string | undefined {
  return ask(cwd, "rev-parse", "--show-toplevel") || undefined;
}

/** The tags of a review made from this folder. A linked worktree counts as its repository. */
export function projectOf(cwd: string): { project?: string; branch?: string } {
  const gitFolder = ask(cwd, "rev-parse", "--git-common-dir");
  if (!gitFolder) return {};
  const shorten = (name: string): string | undefined =>
    name.slice(0, LIMITS.nameLength).toWellFormed() || undefined;
  return {
    project: shorten(basename(resolve(cwd, gitFolder).replace(/\.git$/, ""))),
    branch: shorten(ask(cwd, "branch", "--show-current")),
  };
}
