import { packagePath } from "@/lib/runtime/paths";
import { bundleCommand } from "@/scripts/bundle";
import { type Running, type RunOptions, startProcess } from "./process";

let bundled: Promise<void> | undefined;

/** The real `planroom` command, as a process. */
export async function startPlanroom(args: string[], options?: RunOptions): Promise<Running> {
  await (bundled ??= bundleCommand());
  return startProcess(process.execPath, [packagePath("dist/node/planroom.js"), ...args], options);
}

export async function planroom(args: string[], options?: RunOptions): Running["done"] {
  return (await startPlanroom(args, options)).done;
}
