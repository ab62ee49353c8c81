/** Real git repositories in temporary folders, and patches made by them. */
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";

export const GIT_ENV = {
  GIT_CONFIG_GLOBAL: "/dev/null",
  GIT_CONFIG_SYSTEM: "/dev/null",
  GIT_AUTHOR_NAME: "Test",
  GIT_AUTHOR_EMAIL: "test@example.com",
  GIT_COMMITTER_NAME: "Test",
  GIT_COMMITTER_EMAIL: "test@example.com",
};

type Files = Record<string, string | Uint8Array | null>;

/** A repository whose first commit, tagged `base`, holds `files`. It lasts for one test. */
export function createRepository(files: Files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "planroom-git-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const options = { cwd: folder, env: { ...process.env, ...GIT_ENV }, encoding: "utf8" } as const;
  const git = (...args: string[]) => execFileSync("git", args, { ...options, stdio: "pipe" });

  /** Null deletes a file. */
  function write(changes: Files) {
    for (const [path, content] of Object.entries(changes)) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      if (content === null) rmSync(join(folder, path));
      else writeFileSync(join(folder, path), content);
    }
  }

  function commit(changes: Files, message = "Change") {
    write(changes);
    git("add", "-A");
    git("commit", "-q", "--allow-empty", "-m", message);
  }

  git("init", "-q", "-b", "main");
  commit(files, "Start");
  git("tag", "base");
  return {
    folder,
    git,
    write,
    commit,
    read: (path: string) => readFileSync(join(folder, path), "utf8"),
    apply: (patch: string, ...flags: string[]) =>
      execFileSync("git", ["apply", ...flags], { ...options, input: patch, stdio: "pipe" }),
    /** Makes the changes, and gives everything that now differs from the last commit. */
    diff(changes: Files, ...flags: string[]) {
      write(changes);
      git("add", "-A");
      return git("diff", "--cached", ...flags);
    },
  };
}

/** "line 1\n" and so on. */
export function numberedLines(count: number, label = "line") {
  return Array.from({ length: count }, (_, index) => `${label} ${index + 1}\n`).join("");
}
