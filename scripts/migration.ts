/** `npm run migration <name>` writes what the schema has gained; with no name, it only checks. */
import { mkdirSync, writeFileSync } from "node:fs";
import { packagePath } from "@/lib/runtime/paths";
import { diffSchema } from "./schema-diff";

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
