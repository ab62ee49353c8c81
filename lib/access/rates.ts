/** Requests a minute, counted by each process for itself so that counting costs no query. */
import { LIMITS } from "@/lib/model/limits";
import { Problem } from "@/lib/model/problem";
import { singleton } from "@/lib/runtime/singleton";
import { MINUTE } from "./lifetimes";

export function countRequest(kind: keyof typeof LIMITS.requestsPerMinute, id: string): void {
  const window = singleton("request-rates", () => ({
    endsAt: 0,
    counts: new Map<string, number>(),
  }));
  const now = Date.now();
  if (now >= window.endsAt) {
    window.endsAt = now + MINUTE;
    window.counts.clear();
  }
  const key = `${kind} ${id}`;
  const count = (window.counts.get(key) ?? 0) + 1;
  window.counts.set(key, count);

  const limit = LIMITS.requestsPerMinute[kind];
  if (count > limit) {
    const seconds = Math.ceil((window.endsAt - now) / 1000);
    throw new Problem(
      "rate-limited",
      `One ${kind} may make ${limit} requests a minute. Try again in ${seconds} s.`,
    );
  }
}
