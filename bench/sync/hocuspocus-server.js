// Runs from bench/peers/sync, where its imports are installed.
import { Database } from "@hocuspocus/extension-database";
import { Server } from "@hocuspocus/server";
import pg from "pg";

const { DATABASE_URL, PORT, FLUSH_DELAY } = process.env;
const pool = new pg.Pool({ connectionString: DATABASE_URL });
await pool.query("CREATE TABLE documents (name text PRIMARY KEY, data bytea)");

const database = new Database({
  async fetch({ documentName }) {
    const { rows } = await pool.query("SELECT data FROM documents WHERE name = $1", [documentName]);
    return rows[0]?.data ?? null;
  },
  async store({ documentName, state }) {
    await pool.query(
      "INSERT INTO documents VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET data = $2",
      [documentName, state],
    );
  },
});

await new Server({
  address: "127.0.0.1",
  port: Number(PORT),
  quiet: true,
  extensions: [database],
  ...(FLUSH_DELAY && { flushDelay: Number(FLUSH_DELAY) }),
}).listen();
console.log("running");
