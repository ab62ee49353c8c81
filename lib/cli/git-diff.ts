/** Asks git for a change. It alters neither the working tree nor the index. */
import { spawnSync } from "node:child_process";
import { copyFileSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { formatBytes, LIMITS } from "@/lib/model/limits";
import { Problem } from "@/lib/model/problem";

/** Overrides the settings that would make git print something other than a plain patch. */
const PLAIN = [
  "--no-color",
  "--no-ext-diff",
  "--no-textconv",
  "--no-relative",
  "--submodule=short",
  "--src-prefix=a/",
  "--dst-prefix=b/",
  "--full-index",
  "--find-renames",
];

interface GitOptions {
  input?: string;
  env?: Record<string, string>;
  /** An exit code other than 0 that is an answer, not a failure. */
  allow?: number;
}

export function git(args: string[], { input, env, allow }: GitOptions = {}): Buffer {
  const { error, status, stdout, stderr } = spawnSync("git", args, {
    input,
    env: { ...process.env, ...env },
    maxBuffer: LIMITS.diffBytes,
  });
  if ((error as NodeJS.ErrnoException | undefined)?.code === "ENOBUFS") {
    const limit = formatBytes(LIMITS.diffBytes);
    throw new Problem(
      "too-large",
      `The diff is over the limit of ${limit}. Name fewer paths after --.`,
    );
  }
  if (status === 0 || (status === allow && stderr.length === 0)) return stdout;
  if (status === null) throw new Problem("invalid", "git could not be run. Is it installed?");
  throw new Problem("invalid", `git: ${stderr.toString().split("\n", 1)[0]}`);
}

export interface Change {
  patch: string;
  /** Files that git does not track, where the diff is of the working tree. */
  untracked: string[];
}

/** With no revision in `args`, the working tree against the last commit, staged or not. */
export function readChange(args: string[], withUntracked: boolean): Change {
  const diff = (rest: string[], env?: GitOptions["env"]): string =>
    git(["diff", ...PLAIN, ...rest], { env, allow: 1 }).toString();
  if (args.includes("--no-index")) return { patch: diff(args), untracked: [] };

  const dashes = args.includes("--") ? args.indexOf("--") : args.length;
  const operands = args.slice(0, dashes).filter((arg) => !arg.startsWith("-"));
  const revisions = words(git(["rev-parse", "--revs-only", ...operands]), "\n");
  const staged = args.some((arg) => arg === "--staged" || arg === "--cached");
  if (staged || revisions.length > 1) {
    if (!withUntracked) return { patch: diff(args), untracked: [] };
    throw new Problem(
      "invalid",
      "--untracked goes with the working tree, not with --staged or a range.",
    );
  }

  const named = [...operands.filter((operand) => existsSync(operand)), ...args.slice(dashes + 1)];
  const others = ["ls-files", "--others", "--exclude-standard", "-z", "--"];
  const untracked = words(git([...others, ...(named.length > 0 ? named : [":/"])]), "\0")
    // A folder is listed only if it is a repository of its own.
    .filter((path) => !path.endsWith("/"));
  const compared = revisions.length > 0 ? args : [lastCommit(), ...args];
  const patch =
    withUntracked && untracked.length > 0
      ? asIfAdded(untracked, (env) => diff(compared, env))
      : diff(compared);
  return { patch, untracked };
}

function words(output: Buffer, separator: string): string[] {
  return output.toString().split(separator).filter(Boolean);
}

/** Before the first commit, the empty tree. */
function lastCommit(): string {
  const head = git(["rev-parse", "--verify", "--quiet", "HEAD"], { allow: 1 });
  const id = head.length > 0 ? head : git(["hash-object", "-t", "tree", "--stdin"], { input: "" });
  return id.toString().trim();
}

/** In a copy of the index, so that git also sees a rename to an untracked name. */
function asIfAdded(paths: string[], run: (env: GitOptions["env"]) => string): string {
  const folder = mkdtempSync(join(tmpdir(), "planroom-"));
  try {
    const env = { GIT_INDEX_FILE: join(folder, "index") };
    const index = git(["rev-parse", "--git-path", "index"]).toString().trim();
    if (existsSync(index)) copyFileSync(index, env.GIT_INDEX_FILE);
    const add = ["add", "--intent-to-add", "--pathspec-from-file=-", "--pathspec-file-nul"];
    git(["--literal-pathspecs", ...add], { env, input: paths.join("\0") });
    return run(env);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
