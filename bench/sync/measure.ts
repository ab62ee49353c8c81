/** Reads other processes' CPU time and memory from /proc, so it needs Linux. */
import { existsSync, readFileSync } from "node:fs";

const TICK_MS = 10;

/** Of a process and all its children, living or ended. */
export function cpuMs(pid: number): number {
  if (!existsSync(`/proc/${pid}`)) return 0;
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1]!.split(" ");
  const own = fields.slice(11, 15).reduce((sum, ticks) => sum + Number(ticks), 0) * TICK_MS;
  const children = readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").match(/\d+/g) ?? [];
  return children.reduce((sum, child) => sum + cpuMs(Number(child)), own);
}

export function residentMiB(pid: number): number {
  return Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))![1]) / 1024;
}

export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * share)] ?? NaN;
}

export function median(values: number[]): number {
  return percentile(values, 0.5);
}

export function printTable(title: string, rows: Record<string, string | number>[]): void {
  const show = (cell: string | number) =>
    typeof cell === "string" ? cell : cell.toFixed(cell < 100 && cell % 1 ? 1 : 0);
  const columns = Object.keys(rows[0]!);
  const lines = [columns, columns.map(() => "---"), ...rows.map((row) => Object.values(row))];
  console.log(`\n${title}\n\n${lines.map((l) => `| ${l.map(show).join(" | ")} |`).join("\n")}`);
}
