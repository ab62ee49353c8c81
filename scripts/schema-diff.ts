import { readdirSync, readFileSync } from "node:fs";
import { PGlite } from "@electric-sql/pglite";
import { bindMigrationAwareSqlAdapterFactory } from "@prisma/driver-adapter-utils";
import type { SchemaEngine } from "@prisma/schema-engine-wasm";
import * as glue from "@prisma/schema-engine-wasm/schema_engine_bg";
import { PrismaPGlite } from "pglite-prisma-adapter";
import { EXTENSIONS } from "@/lib/db/embedded/pglite";
import { readMigrations } from "@/lib/db/migrate";
import { packagePath } from "@/lib/runtime/paths";

/** Prisma's own CLI downloads a native engine for this. The WebAssembly one is in the registry. */
async function loadEngine(): Promise<typeof SchemaEngine> {
  const entry = import.meta.resolve("@prisma/schema-engine-wasm");
  const wasm = readFileSync(new URL("schema_engine_bg.wasm", entry));
  const { instance } = await WebAssembly.instantiate(wasm, { "./schema_engine_bg.js": glue });
  const bindings = glue as unknown as {
    __wbg_set_wasm(exports: unknown): void;
    SchemaEngine: typeof SchemaEngine;
  };
  bindings.__wbg_set_wasm(instance.exports);
  (instance.exports.__wbindgen_start as () => void)();
  return bindings.SchemaEngine;
}

/** The SQL that takes a migrated database to the Prisma schema, or null where they agree. */
export async function diffSchema(): Promise<string | null> {
  const configDir = packagePath("prisma/schema");
  const files = readdirSync(configDir).map((path) => ({
    path,
    content: readFileSync(`${configDir}/${path}`, "utf8"),
  }));
  const pglite = await PGlite.create({ extensions: EXTENSIONS });
  for (const { sql } of readMigrations()) await pglite.exec(sql);

  const engine = await (
    await loadEngine()
  ).new(
    { datamodels: files.map(({ path, content }) => [path, content]) },
    () => {},
    bindMigrationAwareSqlAdapterFactory(new PrismaPGlite(pglite)),
  );
  const { exitCode, stdout } = await engine.diff({
    from: { tag: "schemaDatasource", files, configDir },
    to: { tag: "schemaDatamodel", files },
    script: true,
    exitCode: true,
    filters: { externalTables: [], externalEnums: [] },
  });
  await pglite.close();
  return exitCode === 0 ? null : stdout;
}
