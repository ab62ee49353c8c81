import { join } from "node:path";
import { singleton } from "./singleton";

/** A path in the checkout or installed package. This file and its bundle are equally deep in it. */
export function packagePath(...parts: string[]): string {
  const root = singleton("root", () => join(import.meta.dirname, "../.."));
  return join(/* turbopackIgnore: true */ root, ...parts);
}

/** A thread's entry point, as scripts/bundle.ts writes it. */
export function workerPath(name: "postgres-worker" | "task-worker"): string {
  return packagePath("dist/node", `${name}.js`);
}
