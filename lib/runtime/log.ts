import { pino } from "pino";
import { singleton } from "./singleton";

/** Drivers hang connection settings and failing rows on their errors, so only these are logged. */
function describeError(error: unknown): unknown {
  if (!(error instanceof Error)) return String(error);
  const { name, message, stack, code } = error as NodeJS.ErrnoException;
  return { name, message, code, stack };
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
