import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { build, type BuildOptions } from "esbuild";
import { packagePath } from "@/lib/runtime/paths";

export async function bundle(entryPoints: string[], options?: BuildOptions): Promise<void> {
  const { outputFiles } = await build({
    entryPoints,
    absWorkingDir: packagePath(),
    outdir: "dist/node",
    entryNames: "[name]",
    bundle: true,
    packages: "external",
    platform: "node",
    format: "esm",
    target: "node26",
    ...options,
    write: false,
  });

  // Renamed into place: tests bundle side by side, while each other's servers are loading.
  for (const { path, contents } of outputFiles) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(`${path}.${process.pid}`, contents, { mode: 0o755 });
    renameSync(`${path}.${process.pid}`, path);
  }
}

/** Threads cannot load TypeScript, so tests and benchmarks need these too. */
export function bundleWorkers(): Promise<void> {
  return bundle(["lib/db/embedded/postgres-worker.ts", "lib/server/task-worker.ts"]);
}

/** The `planroom` command. Splitting keeps the server out of what its other commands load. */
export function bundleCommand(): Promise<void> {
  return bundle(["bin/planroom.ts"], { splitting: true });
}
