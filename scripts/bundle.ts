import { build, type BuildOptions } from "esbuild";
import { packagePath } from "@/lib/runtime/paths";

export async function bundle(entryPoints: string[], options?: BuildOptions): Promise<void> {
  await build({
    entryPoints,
    absWorkingDir: packagePath(),
    outdir: "dist/node",
    entryNames: "[name]",
    bundle: true,
    packages: "external",
    platform: "node",
    format: "esm",
    target: "node20",
    ...options,
  });
}

/** Threads cannot load TypeScript, so tests and benchmarks need these too. */
export function bundleWorkers(): Promise<void> {
  return bundle(["lib/db/embedded/postgres-worker.ts", "lib/server/task-worker.ts"]);
}

/** The `planroom` command. Splitting keeps the server out of what its other commands load. */
export function bundleCommand(): Promise<void> {
  return bundle(["bin/planroom.ts"], { splitting: true });
}
