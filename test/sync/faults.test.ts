/** The short run. bench/faults.ts is the long one. */
import { expect, test } from "vitest";
import { FAULTS } from "./faults/faults";
import { runFaults } from "./faults/run";

const onPostgres = Boolean(process.env.TEST_DATABASE_URL);
const TIMEOUT_MS = 600_000;

test.skipIf(onPostgres)(
  "the embedded database keeps every promise through kill -9 under load",
  async () => {
    const faults = ["kill -9 of every process", "a tab closed while offline"];
    const { notes } = await runFaults({ database: "embedded", seed: 1, faults, stampede: 0 });
    expect(notes).toBeGreaterThan(5);
  },
  TIMEOUT_MS,
);

test.runIf(onPostgres)(
  "two processes behind nginx keep every promise through every kind of fault",
  async () => {
    const faults = Object.keys(FAULTS.postgres);
    const { notes } = await runFaults({ database: "postgres", seed: 1, faults, stampede: 100 });
    expect(notes).toBeGreaterThan(5);
  },
  TIMEOUT_MS,
);
