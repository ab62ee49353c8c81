import { isProblem, Problem, PROBLEM_STATUS } from "@/lib/model/problem";
import { codeOf, log } from "@/lib/runtime/log";

/** A lost connection, as the system and Postgres name it. */
const DATABASE_AWAY = /^(ECONNREFUSED|ECONNRESET|08...|57P0.)$/;

/** Anything but a `Problem` is our fault: it is logged, and the caller learns no details. */
export function problemResponse(error: unknown): Response {
  if (!isProblem(error)) {
    if (DATABASE_AWAY.test(String(codeOf(error)))) {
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
