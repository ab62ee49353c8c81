import { isProblem, Problem, PROBLEM_STATUS } from "@/lib/model/problem";
import { codeOf, log } from "@/lib/runtime/log";

/** A lost connection, as the system and Postgres name it. */
const DATABASE_AWAY = /^(E(CONN\w+|NOTFOUND|AI_AGAIN|HOSTUNREACH|TIMEDOUT|PIPE)|08...|57P0.)$/;

function databaseIsAway(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  // The driver has no code for a connection that just ends.
  const ended = error.message.startsWith("Connection terminated");
  return ended || DATABASE_AWAY.test(String(codeOf(error))) || databaseIsAway(error.cause);
}

/** Anything but a `Problem` is our fault: it is logged, and the caller learns no details. */
export function problemResponse(error: unknown): Response {
  if (!isProblem(error)) {
    if (databaseIsAway(error)) {
      log.warn({ err: error }, "a request found the database away");
      return problemResponse(
        new Problem("unavailable", "The database is away. Try again shortly."),
      );
    }
    log.error({ err: error }, "a request failed");
    return problemResponse(new Problem("internal", "The server failed. Its log has the cause."));
  }
  const { code, message } = error;
  const headers = new Headers({ "cache-control": "no-store" });
  if (code === "unauthenticated") headers.set("www-authenticate", "Bearer");
  if (code === "rate-limited") headers.set("retry-after", "60");
  return Response.json({ error: { code, message } }, { status: PROBLEM_STATUS[code], headers });
}
