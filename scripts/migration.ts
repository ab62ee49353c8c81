/** `npm run migration <name>` writes what the schema has gained; with no name, it only checks. */
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import pg from "pg";
import { readMigrations } from "@/lib/db/migrate";
import { packagePath } from "@/lib/runtime/paths";
import { startPostgres } from "@/test/support/postgres";

interface DryRun {
  result: { preview?: { statements: { body: string }[] } };
}

/** The SQL that takes a migrated database to the Prisma schema. It is empty where they agree. */
async function diffSchema(): Promise<string> {
  await using cleanup = new AsyncDisposableStack();
  const { url } = cleanup.adopt(await startPostgres(), (postgres) => postgres.remove());
  const pool = cleanup.adopt(new pg.Pool({ connectionString: url }), (open) => open.end());
  for (const { sql } of readMigrations()) await pool.query(sql);

  const report = execFileSync("prisma", ["db", "update", "--dry-run", "--json", "--db", url], {
    encoding: "utf8",
    env: { ...process.env, DO_NOT_TRACK: "1" },
  });
  const statements = (JSON.parse(report) as DryRun).result.preview?.statements ?? [];
  return statements.map(({ body }) => `${body.replaceAll('"public".', "")};\n`).join("");
}

const name = process.argv.slice(2).join("_").replace(/\W+/g, "_");
const sql = await diffSchema();

if (!sql) {
  console.log("The schema and the migrations agree.");
} else if (name) {
  const timestamp = new Date().toISOString().replace(/\D/g, "").slice(0, 14);
  const folder = `prisma/migrations/${timestamp}_${name}`;
  mkdirSync(packagePath(folder));
  writeFileSync(packagePath(folder, "migration.sql"), sql);
  console.log(`${sql}\nWrote ${folder}.`);
} else {
  console.error(`${sql}\nThe migrations lack the SQL above. Run: npm run migration <name>`);
  process.exitCode = 1;
}
