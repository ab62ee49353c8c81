import { createClient } from "@/lib/api/client";
import { startPostgres } from "@/test/support/postgres";
import { startServer } from "@/test/support/server";
import { createStorage, query } from "@/test/support/storage";
import { seedMembers } from "../members";
import { startNginx } from "../nginx";

export type Database = "embedded" | "postgres";
export type Deployment = Awaited<ReturnType<typeof deploy>>;

/** One process on the embedded database, or two behind nginx on a Postgres server of their own. */
export async function deploy(database: Database, people: number) {
  const postgres = database === "postgres" ? await startPostgres() : undefined;
  const storage = await createStorage(postgres?.url ?? "");
  const members = await seedMembers(storage, people);
  const servers = await Promise.all((postgres ? [1, 2] : [1]).map(() => startServer({ storage })));
  const nginx = postgres && (await startNginx(servers.map(({ url }) => url)));
  const { url } = nginx ?? servers[0];
  return {
    url,
    api: createClient(url, members[0].token),
    members,
    servers,
    postgres,
    storage,
    sql: (text: string) => query(storage.env.DATABASE_URL, text),
    async close() {
      await nginx?.close();
      await Promise.all(servers.map((server) => server.close()));
      await storage.remove().finally(() => postgres?.remove());
    },
  };
}
