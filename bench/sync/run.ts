import { startPostgres, type TestPostgres } from "@/test/support/postgres";

/** Runs the chosen benchmarks, or all, on a throwaway Postgres, which also ends on Ctrl-C. */
export async function runOnPostgres(
  benchmarks: Record<string, (postgres: TestPostgres) => Promise<void>>,
  chosen: string[],
): Promise<never> {
  const postgres = await startPostgres();
  const interrupted = new Promise((_, reject) =>
    process.on("SIGINT", reject).on("SIGTERM", reject),
  );
  try {
    for (const name of chosen.length > 0 ? chosen : Object.keys(benchmarks))
      await Promise.race([benchmarks[name](postgres), interrupted]);
  } finally {
    await postgres.remove();
  }
  process.exit();
}
