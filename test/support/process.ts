import { spawn } from "node:child_process";
import { once } from "node:events";

export interface RunOptions {
  /** All that it has, besides PATH and BROWSER=none. Set HOME to keep it out of the real one. */
  env?: Record<string, string | undefined>;
  cwd?: string;
  uid?: number;
  gid?: number;
  input?: string | Buffer;
}

export interface Running {
  done: Promise<{ code: number | null; stdout: string; stderr: string }>;
  /** Resolves to the first match in what it has printed, or will print. */
  prints(pattern: RegExp): Promise<string>;
  pid: number;
  output(): string;
  kill(signal?: NodeJS.Signals): void;
}

export function startProcess(command: string, args: string[], options: RunOptions = {}): Running {
  const env = { PATH: process.env.PATH, BROWSER: "none", ...options.env };
  const child = spawn(command, args, { ...options, env: env as never });
  child.stdin.on("error", () => {}).end(options.input);
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const) {
    child[name].setEncoding("utf8").on("data", (text) => {
      output[name] += text;
      child.emit("printed");
    });
  }
  const kill = (signal: NodeJS.Signals = "SIGKILL") => void child.kill(signal);
  const abandon = () => kill();
  process.on("exit", abandon);
  const done = once(child, "close").then(([code]) => {
    process.off("exit", abandon);
    return { code, ...output };
  });

  const prints = (pattern: RegExp) =>
    new Promise<string>((resolve, reject) => {
      const check = () => {
        const match = pattern.exec(output.stdout + output.stderr);
        if (!match) return;
        child.off("printed", check);
        resolve(match[0]);
      };
      child.on("printed", check);
      check();
      void done.then(() =>
        reject(new Error(`No ${pattern} in:\n${output.stdout}${output.stderr}`)),
      );
    });
  return { done, prints, kill, pid: child.pid!, output: () => output.stdout + output.stderr };
}
