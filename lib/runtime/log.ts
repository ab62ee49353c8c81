import { pino } from "pino";
import { singleton } from "./singleton";

/** The system's or Postgres's code for a failure, which Prisma keeps as the cause of its own. */
export function codeOf(error: unknown): string | undefined {
  if (!(error instanceof Error)) return undefined;
  return codeOf(error.cause) ?? (error as NodeJS.ErrnoException).code;
}

/** Drivers hang connection settings and failing rows on their errors, so only these are logged. */
function describeError(error: unknown): unknown {
  if (!(error instanceof Error)) return String(error);
  const { name, message, stack } = error;
  return { name, message, code: codeOf(error), stack };
}

/** JSON lines on standard output: `log.warn({ err, reviewId }, "what happened")`. */
export const log = singleton("log", () =>
  pino({
    // The server sets the configured level once the configuration is known to be valid.
    level: "warn",
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: { level: (level) => ({ level }) },
    serializers: { err: describeError },
  }),
);
