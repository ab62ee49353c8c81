import { setTimeout as sleep } from "node:timers/promises";
import { pool } from "@/lib/db/client";
import { Problem } from "@/lib/model/problem";

const DATABASE_TIMEOUT_MS = 3000;

/** Anyone may ask, so those who ask together share one query. */
let probe: Promise<boolean> | undefined;

/** The process is up. A database that is away is no reason to restart it. */
export function liveness(): Response {
  return Response.json({ status: "ok" }, { headers: { "cache-control": "no-store" } });
}

/** The process can serve. */
export async function readiness(): Promise<Response> {
  probe ??= pool()
    .query("SELECT 1")
    .then(Boolean, () => false)
    .finally(() => (probe = undefined));
  if (await Promise.race([probe, sleep(DATABASE_TIMEOUT_MS, false)])) return liveness();
  throw new Problem("unavailable", "The database does not answer.");
}
