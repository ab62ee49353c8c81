import { Option } from "commander";

export interface OutputOptions {
  json?: boolean;
}

export const EXIT_CHANGES_REQUESTED = 3;

export function jsonOption(): Option {
  return new Option("--json", "print JSON");
}

/** Other people's text must not steer the terminal that shows it. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\t\r\n]/gu, "\uFFFD");
}

/** A result, on standard output. Resolves once it is written. */
export function print(text: string): Promise<void> {
  const line = text.endsWith("\n") ? text : `${text}\n`;
  return new Promise((resolve, reject) => {
    process.stdout.write(process.stdout.isTTY ? printable(line) : line, (error) =>
      error ? reject(error) : resolve(),
    );
  });
}

export function printResult(options: OutputOptions, value: unknown, text: string): Promise<void> {
  return print(options.json ? JSON.stringify(value, null, 2) : text);
}

/** Progress and errors, on standard error. */
export function tell(message: string): void {
  process.stderr.write(`${printable(message)}\n`);
}

export function showProgress(done: number, total: number): void {
  if (!process.stderr.isTTY) return;
  const bar = "█".repeat(Math.round((30 * done) / total)).padEnd(30, "░");
  process.stderr.write(`\r${bar} ${done}/${total}${done === total ? "\n" : ""}`);
}
