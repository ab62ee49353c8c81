import { isProblem, Problem, PROBLEM_STATUS } from "@/lib/model/problem";
import { log } from "@/lib/runtime/log";

/** Anything but a `Problem` is our fault: it is logged, and the caller learns no details. */
export function problemResponse(error: unknown): Response {
  if (!isProblem(error)) {
    log.error({ err: error }, "A request failed");
    return problemResponse(new Problem("internal", "The server failed. Its log has the cause."));
  }
  const { code, message } = error;
  const headers = new Headers({ "cache-control": "no-store" });
  if (code === "unauthenticated") headers.set("www-authenticate", "Bearer");
  if (code === "rate-limited") headers.set("retry-after", "60");
  return Response.json({ error: { code, message } }, { status: PROBLEM_STATUS[code], headers });
}
