/** Which reviews match a query, as conditions for the list. */
import sql, { type Sql, join } from "sql-template-tag";
import type { Actor } from "@/lib/access/actor";
import { bitsOf } from "./signature";
import { termsOf } from "./words";

/** More bits than this rule out next to nothing more. */
const MAX_BITS = 96;

export interface Search {
  query: string;
  terms: string[];
  /** The blocks that the caller may search, as a condition on `"SearchBlock" b`. */
  readable: Sql;
}

export function searchFor(actor: Actor, query: string): Search {
  const readable = actor.kind === "agent" ? sql`b.source <> 'guestComments'` : sql`true`;
  return { query, terms: termsOf(query), readable };
}

/** A quick condition on `"SearchIndex" i` that all matching reviews pass, and few others. */
export function mayMatchSql({ terms }: Search): Sql {
  if (terms.length === 0) return sql`false`;
  const tests = bitsOf(terms)
    .slice(0, MAX_BITS)
    .map((bit) => sql`get_bit(i.signature, ${bit}::int) = 1`);
  // As one opaque test: the planner would multiply its guesses for each bit, and expect no rows.
  return sql`coalesce(${join(tests, " AND ")}, false)`;
}

/** The exact condition. Scalar subqueries run a review at a time, so they stop with a full page. */
export function matchesSql({ terms, readable }: Search): Sql {
  const tests = terms.map(
    (term) => sql`(SELECT true FROM "SearchBlock" b
      WHERE b."reviewId" = r.id AND ${readable} AND strpos(b.words, ${term}) > 0 LIMIT 1)`,
  );
  return join([sql`true`, ...tests], " AND ");
}
