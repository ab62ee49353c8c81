/** What the database says of itself, so that a change of schema needs no change to backups. */
import type { ClientBase } from "pg";
import { readMigrations } from "../migrate";

export interface Column {
  name: string;
  type: string;
}

export interface SchemaObject {
  kind: "TABLE" | "TYPE" | "FUNCTION";
  name: string;
}

/** What our migrations made. Anything else in the schema is neither backed up nor dropped. */
export async function ownObjects(client: ClientBase): Promise<SchemaObject[]> {
  const { rows } = await client.query<SchemaObject>(`
    SELECT kind, name FROM (
      SELECT 'TABLE' AS kind, relname AS name, relnamespace AS space FROM pg_class WHERE relkind = 'r'
      UNION SELECT 'TYPE', typname, typnamespace FROM pg_type WHERE typtype = 'e'
      UNION SELECT 'FUNCTION', proname, pronamespace FROM pg_proc
    ) objects JOIN pg_namespace ON oid = space WHERE nspname = current_schema() ORDER BY name`);
  const named = /(?:CREATE (?:OR REPLACE )?(?:TABLE|TYPE|FUNCTION)|RENAME TO) "?(\w+)/g;
  const ours = readMigrations().flatMap(({ sql }) =>
    [...sql.matchAll(named)].map(([, name]) => name),
  );
  return rows.filter(({ name }) => ours.includes(name));
}

export async function ownTables(client: ClientBase): Promise<string[]> {
  return (await ownObjects(client)).filter(({ kind }) => kind === "TABLE").map(({ name }) => name);
}

/** Without generated columns, which Postgres fills in again. */
export async function columnsOf(client: ClientBase, table: string): Promise<Column[]> {
  const { rows } = await client.query<Column>(
    `SELECT attname AS name, format_type(atttypid, atttypmod) AS type FROM pg_attribute
     WHERE attrelid = quote_ident($1)::regclass AND attnum > 0 AND NOT attisdropped
       AND attgenerated = '' ORDER BY attnum`,
    [table],
  );
  return rows;
}
