/** Reads other processes' CPU time and memory from /proc, so it needs Linux. */
import { existsSync, readFileSync } from "node:fs";
import { percentile, printTable } from "../support/report";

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

export function median(values: number[]): number {
  return percentile(values, 0.5);
}

export function printRows(title: string, rows: Record<string, string | number>[]): void {
  console.log(`${title}\n`);
  printTable(Object.keys(rows[0]), rows.map(Object.values));
}
