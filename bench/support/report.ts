export function printTable(head: string[], rows: (string | number)[][]): void {
  const line = (cells: (string | number)[]) => console.log(`| ${cells.map(format).join(" | ")} |`);
  line(head);
  line(head.map(() => "---"));
  rows.forEach(line);
  console.log();
}

function format(cell: string | number): string {
  if (typeof cell === "string") return cell;
  return cell.toLocaleString("en", { maximumFractionDigits: cell < 100 ? 1 : 0 });
}

/** The value that `share` of the samples do not exceed. */
export function percentile(samples: number[], share: number): number {
  return samples.toSorted((a, b) => a - b)[Math.ceil(samples.length * share) - 1];
}

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}
